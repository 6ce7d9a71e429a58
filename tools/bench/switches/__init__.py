"""Building and timing integer switches, for the suites to share."""

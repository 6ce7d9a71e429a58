"""The ways in which real code looks a key up in a fixed set."""

"""The sources and the driver of the string benchmarks."""

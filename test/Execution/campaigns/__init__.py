"""Differential tests: run code with and without the pass, and compare."""

"""Time, peak memory and E, beside the peers: `python -m tests.benchmark --help`."""

"""The studies that tools/bench runs."""

"""Measurements, each beside a baseline taken in the same run. Run one with `python -m`."""

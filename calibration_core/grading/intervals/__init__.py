"""Grading of ranges."""

"""Vectors flattened to two or three axes."""

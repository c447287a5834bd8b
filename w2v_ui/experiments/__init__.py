"""The three tabs of the Experiments page."""

"""A corpus and settings to a run: sampling, the two engines, and snapshots."""

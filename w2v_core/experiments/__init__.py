"""Several runs side by side: sweeps, comparisons and held-out text."""

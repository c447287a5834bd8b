"""What can be measured and drawn from a run."""

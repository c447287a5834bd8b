"""How good a run is: its gaps, clusters, scores, and how far it can be trusted."""

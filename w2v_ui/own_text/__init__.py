"""What the Playground adds for real text: groups, clusters, the verdict and the chosen settings."""

from w2v_ui.own_text.chosen import show_chosen
from w2v_ui.own_text.cluster_list import show_clusters
from w2v_ui.own_text.groups import groupings
from w2v_ui.own_text.trust import faded, show_verdict

__all__ = ["faded", "groupings", "show_chosen", "show_clusters", "show_verdict"]

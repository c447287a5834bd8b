"""How a run is shown. A change here never retrains."""

from dataclasses import dataclass

from w2v_core.knobs import Knobs, knob

MAP, UMAP, WORDS, PAGE = "map", "umap", "words", "page"


# fmt: off
@dataclass(frozen=True)
class View(Knobs):
    projection: str | None = knob(
        str, None, "Projection",
        "How the vectors are flattened. PCA keeps the directions in which they differ most. "
        "UMAP keeps near neighbours together, but its long distances mean little.",
        MAP, choices=("pca", "umap"))
    axes: int = knob(
        int, 2, "Axes",
        "A flat map, or one that can be turned.",
        MAP, choices=(2, 3))
    table: str = knob(
        str, "centre", "Table",
        "Each word has two vectors: one for when it is the centre of a window, "
        "and one for when it is another word's context.",
        MAP, choices=("centre", "context", "average"))
    heatmap: bool = knob(
        bool, False, "Heatmap",
        "Shows the cosine of every word with every other, in place of the map.",
        MAP)
    turn: str = knob(
        str, "", "Turn",
        "How the map is turned to match the run before it. The player sets this.",
        MAP)
    umap_neighbours: int = knob(
        int, 15, "UMAP neighbours",
        "How many of each word's neighbours UMAP tries to keep close.",
        UMAP, limits=(2, 100))
    umap_distance: float = knob(
        float, 0.3, "UMAP minimum distance",
        "How tightly UMAP may pack the words.",
        UMAP, limits=(0, 1), step=0.05)
    clusters: int = knob(
        int, 10, "Number of clusters",
        "How many groups of similar words to look for.",
        MAP, limits=(2, 20))

    # The WORDS section may quote the text, so links leave it out when the text is the user's own.
    word: str = knob(
        str, "", "Find a word",
        "Shows the word and its nearest neighbours.",
        WORDS)

    large: bool = knob(
        bool, False, "Large type",
        "Bigger text, for the back row.",
        PAGE)
    pictures: str = knob(
        str, "png", "Save charts as",
        "The format that the camera button on a chart saves.",
        PAGE, choices=("png", "svg"))
    controls: str = knob(
        str, "all", "Controls to show",
        "all, none, or names separated by commas.",
        PAGE)
# fmt: on

"""How a run is shown. A change here never retrains."""

from dataclasses import dataclass

from w2v_core.knobs import Knobs, knob

MAP, UMAP, WORDS, PAGE = "map", "umap", "words", "page"
CAMERA, CURVES = "camera", "curves"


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
    paused: float | None = knob(
        float, None, "Paused",
        "The share of training at which the scrubber rests.",
        MAP, limits=(0, 1))
    umap_neighbours: int = knob(
        int, 15, "UMAP neighbours",
        "How many of each word's neighbours UMAP tries to keep close.",
        UMAP, limits=(2, 100))
    umap_distance: float = knob(
        float, 0.3, "UMAP minimum distance",
        "How tightly UMAP may pack the words.",
        UMAP, limits=(0, 1), step=0.05)
    zoom: float = knob(
        float, 1.0, "Zoom",
        "How many times the map is enlarged.",
        CAMERA, limits=(1, 60))
    pan_x: float = knob(
        float, 0.0, "Pan across",
        "How far right of its middle a zoomed map is looked at, in widths of the whole map.",
        CAMERA, limits=(-1, 1))
    pan_y: float = knob(
        float, 0.0, "Pan down",
        "How far below its middle a zoomed map is looked at, in heights of the whole map.",
        CAMERA, limits=(-1, 1))
    yaw: float = knob(
        float, 0.5, "Yaw",
        "How far a 3-D map is turned sideways, in radians.",
        CAMERA, limits=(-7, 7))
    pitch: float = knob(
        float, 0.35, "Pitch",
        "How far a 3-D map is tipped towards the viewer, in radians.",
        CAMERA, limits=(-1.5, 1.5))
    log_time: bool = knob(
        bool, True, "Log time",
        "Stretches the start of training on the curves, where most happens.",
        CURVES)
    above_floor: bool = knob(
        bool, False, "Above floor",
        "Shows only the loss that is left to learn, on a log scale.",
        CURVES)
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

    def for_another_text(self) -> "View":
        """The chosen word and the camera were about the last text's map."""
        return self.replace(**View().values(WORDS, CAMERA))
# fmt: on

"""How the themes were found, in a line and in a paragraph."""

from w2v_core.notes import ThemeNotes
from w2v_core.settings import MAIN, MODEL, TEXT, TRAINING
from w2v_core.start_file import ENGLISH, RANDOM
from w2v_core.themes.consensus import RESAMPLES, SAMPLE_SHARE, Search
from w2v_core.themes.embedding import Embedding
from w2v_core.themes.result import HOLDS
from w2v_core.training.models import in_use, model_of


def recipe(embedding: Embedding, notes: ThemeNotes) -> str:
    start, model = embedding.space.settings.start, model_of(embedding.space.settings)
    how = {RANDOM: " alone", ENGLISH: ", with a head start from general English"}
    vectors = f"{model.title}{' trained' * model.predicts} on"
    line = f"Found with {vectors} this text{how.get(start, f', starting from {start}')}."
    if notes.hide_names and embedding.shown.all():
        line += " No names of people were found to hide: they are told by their capitals."
    return line


def methods(embedding: Embedding, search: Search, notes: ThemeNotes, count: int) -> str:
    space = embedding.space
    passages, settings, noun = space.passages, space.settings, space.passages.noun
    values = in_use(settings, MODEL, MAIN, TRAINING)
    values = {name: value for name, value in values.items() if name not in ("start", "mistake")}
    values |= {"min_count": space.terms.text.receipt.min_count}
    values |= {
        name: value for name, value in settings.values(TEXT).items() if name in settings.changed()
    }
    listed = ", ".join(f"{name.replace('_', ' ')} {value}" for name, value in values.items())
    placed = int(embedding.vectors.any(axis=1).sum())
    sentences = [
        f"The text has {len(passages):,} {noun}s, of which {len(passages.firsts):,} are different "
        "and were counted once each.",
        "Grammar words and numbers were set aside"
        + (", as were words that seem to name people." if not embedding.shown.all() else "."),
        recipe(embedding, notes),
        f"Its settings were: {listed}.",
        f"A {noun}'s vector is the sum of its words' vectors, with rarer words counting for more, "
        "blended with the vectors of its nearest neighbours.",
        f"k-means divided each of {RESAMPLES} random samples of up to {SAMPLE_SHARE:.0%} of the "
        f"{noun}s into {count} groups, and the themes are the consensus of those divisions.",
        "Their borders were then redrawn by linear discriminant analysis.",
        f"That search used {len(search.searched):,} {noun}s; the others joined the likeliest one."
        * (placed > len(search.searched)),
        "The count was set by the user."
        if notes.count
        else "The count was chosen from the text, by how its vectors spread.",
        f"A theme holds if its mean overlap (Jaccard) with the samples' is at least {HOLDS}.",
        f"Names are the words that many of a theme's {noun}s use and few others do.",
        "The user then renamed, merged, split or hid some themes." * bool(notes.edits),
    ]
    return " ".join(filter(None, sentences))

"""Step 4: word2vec's one point for a word, beside a transformer's point for each use of it."""

import streamlit as st

from w2v_core import english
from w2v_core.context import Placed, Use, place, stored, uses_in_corpus, uses_in_sentences
from w2v_core.context.examples import EXAMPLES
from w2v_core.context.transformer import DIM
from w2v_core.context.uses import MOST_USES, groups_of_lines, word_in_all
from w2v_core.corpus.corpus import Corpus
from w2v_core.maps.still_map import grouped_map_words
from w2v_core.vectors import UnknownWord, Vectors
from w2v_ui.explore.figures import ranking
from w2v_ui.inside.work import PREFIX
from w2v_ui.relatives import parts, use_maps
from w2v_ui.state.link import LONGEST_CHOICE
from w2v_ui.state.visitor import me
from w2v_ui.widgets import charts, choices, current, escaped, waiting

SLOT = PREFIX + "uses"
SOURCES = {"typed": "Sentences", "corpus": "From the corpus"}
MANY_SENSES = ("right", "bank", "spring", "light", "play", "party", "state", "well", "like")
ENOUGH_USES = 20


def show() -> None:
    parts.lead(
        "A transformer (2017) reads the whole sentence.",
        "word2vec has one vector for a word, whatever it means. A transformer works out a new one "
        "for each use.",
    )
    has_own = me().workspace.uses_own_text and not current.run().corpus.synthetic
    with st.container(horizontal=True, vertical_alignment="center"):
        source = choices.pick(
            st.segmented_control,
            "uses",
            "Uses",
            SOURCES,
            "corpus" if has_own else "typed",
            SOURCES.__getitem__,
            required=True,
            label_visibility="collapsed",
        )
        word, uses = _typed_uses() if source == "typed" else _corpus_uses(current.run().corpus)
    if len(uses) > MOST_USES:
        st.caption(f"Only the first {MOST_USES} uses are placed.")
    if not (uses := uses[:MOST_USES]):
        return _no_uses(word, source)
    runs = [] if source == "typed" else parts.runs_of("word2vec")
    if runs is None:
        return
    vectors = runs[0].vectors if runs else english.vectors()
    trained_on = runs[0].corpus.name if runs else "general English"

    placed = _placed(uses) if stored.is_at_hand() else None
    use_maps.side_by_side(vectors, trained_on, word, uses, placed)
    if placed:
        _first_layer(vectors, word, placed)
    st.caption(
        f"{stored.CREDIT} It runs on this app's machine, and no text is sent anywhere."
        + f" General English: {english.CREDIT}" * (not runs)
    )


def _typed_uses() -> tuple[str, list[Use]]:
    word = choices.text("ambiguous_word").strip()[: parts.LONGEST_WORD] or next(iter(EXAMPLES))
    binding = choices.bound("ambiguous_word", word)
    st.text_input("Word", autocomplete="off", label_visibility="collapsed", width=160, **binding)
    # An example shows until the visitor has written sentences with that word.
    own, example = choices.text("typed_uses"), EXAMPLES.get(word.lower(), "")
    is_own = uses_in_sentences(word, groups_of_lines(own)) or not example
    text = own if is_own else example
    # New sentences give the fold a new key, which closes it.
    fold = st.popover("Type your own", icon=":material/edit:", key=f"own_sentences_{hash(text)}")
    with fold, st.form("sentences", border=False):
        typed = st.text_area(
            "One sentence a line, with an empty line between two senses",
            text,
            height=330,
            width=520,
            max_chars=LONGEST_CHOICE,
        )
        if st.form_submit_button("Read them", type="primary"):
            choices.put(typed_uses=typed, ambiguous_word=word_in_all(typed, word))
            st.rerun()
    st.caption("Examples:", width="content")
    for other in EXAMPLES:
        st.button(other, type="tertiary", on_click=choices.put, kwargs={"ambiguous_word": other})
    return word, uses_in_sentences(word, groups_of_lines(text))


def _corpus_uses(corpus: Corpus) -> tuple[str, list[Use]]:
    common = (w for w in MANY_SENSES if w in corpus.ids)
    telling = grouped_map_words(corpus, corpus.groupings if corpus.synthetic else {})
    example = next(
        (word for word in common if corpus.counts[corpus.ids[word]] >= ENOUGH_USES),
        corpus.words[telling[0] if len(telling) else 0],
    )
    word = parts.word_box("used", "Word", example, label_visibility="collapsed", width=160)
    parts.offer_real_text()
    found = current.finished_run().vectors.id_of(word)
    return word, [] if found is None else uses_in_corpus(corpus, found)


def _no_uses(word: str, source: str) -> None:
    message = f"No sentence has “{word}”. Write some under Type your own, or try another word."
    if source == "corpus":
        message = str(UnknownWord(word, current.run().vectors.near_spellings(word)))
    st.warning(escaped.markdown(message), icon=":material/search_off:")


def _placed(uses: list[Use]) -> Placed | None:
    """Sentences that a visitor typed are theirs alone, even on a built-in corpus."""
    visitor = me()
    is_shared = not (visitor.workspace.private or visitor.choices.get("typed_uses"))
    visitor.jobs.start(SLOT, tuple(uses), lambda: place(uses), is_shared)
    return waiting.wait_for(SLOT, "The transformer is reading")


def _first_layer(vectors: Vectors, word: str, placed: Placed) -> None:
    words, ours, theirs = st.columns([3, 2, 2], gap="medium")
    spelled = " + ".join(f"“{escaped.markdown(piece)}”" for piece in placed.pieces)
    row = f"the row {spelled}" if len(placed.pieces) == 1 else f"the rows {spelled}, averaged here"
    words.markdown(
        "##### Its first layer is a table like ours\n"
        f"{stored.NAME} has {placed.table_rows:,} rows of {DIM} numbers: one for each common word, "
        f"and for pieces that spell the rest. Every use starts from {row}. That is layer 0, where "
        "they all lie on one spot, and where a word has neighbours just as it has in word2vec.\n\n"
        "Each later layer mixes in the other words of the sentence, which is called **attention**. "
        "All of it was trained by guessing hidden words from those around them, much as CBOW is."
    )
    count = len(placed.table_neighbours)
    if word in vectors:
        with ours:
            st.markdown("**Nearest in word2vec's table**")
            matches = vectors.neighbours(word, count)
            ranking(matches, "cosine", [charts.BLUE] * len(matches), key="table_word2vec")
    if count:
        with theirs:
            st.markdown("**Nearest in the transformer's**")
            colours = [charts.GREEN] * count
            ranking(placed.table_neighbours, "cosine", colours, key="table_transformer")

"""What the visitor types into the tools.

Each corpus has its own typed words, so a new one opens on examples that it knows.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import streamlit as st

from w2v_core.slurs import is_slur
from w2v_core.vectors import UnknownWord, loose
from w2v_ui.explore.subject import Subject
from w2v_ui.state import link
from w2v_ui.state.remembering import remembered
from w2v_ui.state.visitor import me
from w2v_ui.widgets import choices, controls, escaped

LONGEST = 600  # characters in one box
MOST_WORDS = 40


def put(subject: Subject, **values: str) -> None:
    subject.typed.update(values)


def _value(subject: Subject, name: str, example: str) -> str:
    """Words from the link that the visitor came by go to the first corpus that they see."""
    if (linked := me().choices.pop(name, None)) is not None:
        subject.typed[name] = linked
    return subject.typed.get(name, example)[:LONGEST]


def _bound(subject: Subject, name: str, value: Any) -> dict[str, Any]:
    choices.on_screen(name, link.spell(value) if subject.built_in else "")
    return controls.bound(f"explore_{name}", value, lambda new: put(subject, **{name: str(new)}))


def text(subject: Subject, name: str, label: str, example: str, **options: Any) -> str:
    value = _value(subject, name, example)
    st.text_input(label, autocomplete="off", **_bound(subject, name, value), **options)
    return value.strip()


def long_text(subject: Subject, name: str, label: str, example: str, **options: Any) -> str:
    value = _value(subject, name, example)
    st.text_area(label, **_bound(subject, name, value), **options)
    return value.strip()


def switch(subject: Subject, name: str, label: str, default: bool, **options: Any) -> bool:
    value = _value(subject, name, str(default)).lower() == "true"
    st.toggle(label, **_bound(subject, name, value), **options)
    if value == default:
        choices.on_screen(name, "")
    return value


def with_built_words(subject: Subject, *boxes: str, are_lists: bool = True) -> Subject:
    """The subject, and the unknown words of these boxes if fastText can build them. It says so."""
    if subject.vectors.pieces is None:
        return subject
    listed = tuple(w for box in boxes for w in (_split(box) if are_lists else [box]))
    vectors = remembered(subject, "built", listed, lambda: subject.vectors.including(listed))
    if built := [word for word in dict.fromkeys(map(loose, listed)) if word in vectors.built]:
        names = ", ".join(f"**{escaped.markdown(word[:60])}**" for word in built[:MOST_WORDS])
        told = "is not in the vocabulary, so fastText built it from its pieces"
        if len(built) > 1:
            told = "are not in the vocabulary, so fastText built them from their pieces"
        st.caption(f":material/extension: {names} {told}: runs of 3 to 6 letters.")
    return replace(subject, vectors=vectors)


def word(subject: Subject, name: str, typed: str, whole: str = "") -> int | None:
    """The id of the word in a box. If there is none, say why and offer near spellings.

    `whole` is the list that the word was typed in, if it was not alone.
    """
    if not typed:
        return None
    try:
        return subject.vectors.find(typed)
    except UnknownWord as error:
        reason, instead = f"“{typed[:60]}” is not among the words of {subject.name}.", ()
        if trace := getattr(subject.corpus, "trace", None):
            reason, instead, _ = trace(typed[:60])
        if subject.vectors.pieces:
            reason += " No piece of it is in any other word, so fastText cannot build it."
        st.warning(escaped.markdown(reason), icon=":material/search_off:")
        offered = [w for w in dict.fromkeys([*instead[:3], *error.suggestions]) if not is_slur(w)]
        _offer(subject, name, typed, _split(whole) or [typed], offered)
        return None


def words(subject: Subject, name: str, typed: str) -> list[int]:
    """The ids of the known words in a list. The first unknown one is explained."""
    listed = _split(typed)
    found = [subject.vectors.id_of(each) for each in listed]
    unknown = [each for each, i in zip(listed, found, strict=True) if i is None]
    if unknown:
        word(subject, name, unknown[0], typed)
    if unknown[1:]:
        st.caption("Also not in the vocabulary: " + escaped.markdown(", ".join(unknown[1:])))
    known = list(dict.fromkeys(i for i in found if i is not None))
    if len(known) > MOST_WORDS:
        st.caption(f"Only the first {MOST_WORDS} words are used.")
    return known[:MOST_WORDS]


def _split(typed: str) -> list[str]:
    """Words are separated by spaces. A comma may follow one, and a phrase is typed as new_york."""
    return [each for piece in typed.replace("，", " ").split() for each in _at_commas(piece)]


def _at_commas(piece: str) -> list[str]:
    is_number = piece.replace(",", "").isdigit()
    return [part for part in ([piece.strip(",")] if is_number else piece.split(",")) if part]


def _offer(
    subject: Subject, name: str, typed: str, listed: list[str], suggestions: Sequence[str]
) -> None:
    if not suggestions:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption("Did you mean", width="content")
        for n, suggestion in enumerate(suggestions):
            mended = " ".join(suggestion if each == typed else each for each in listed)
            st.button(
                escaped.markdown(suggestion),
                key=f"explore_mend_{name}_{n}",
                on_click=put,
                args=(subject,),
                kwargs={name: mended},
            )

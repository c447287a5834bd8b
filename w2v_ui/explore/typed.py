"""What the visitor types into the tools, and how it gets into a link.

Each corpus has its own typed words, so a new one opens on examples that it knows. Streamlit's own
binding to the URL is not used, since it would carry words from an upload on to other pages.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import streamlit as st

from w2v_core.vectors import UnknownWord
from w2v_ui.explore.subject import Subject
from w2v_ui.state import links
from w2v_ui.state.visitor import me
from w2v_ui.widgets import controls, escaped

TOOL = "tool"
LONGEST = 600  # characters in one box
MOST_WORDS = 40


class Upload(NamedTuple):
    id: str
    name: str
    content: bytes


def kept() -> dict[str, Any]:
    """All that this page keeps for the visitor."""
    return me().kept.setdefault("explore", {})


@contextmanager
def in_the_link(subject: Subject | None) -> Iterator[None]:
    """Take words from the link that the visitor came by. Then write those on screen into it."""
    linked = subject is not None and subject.built_in and not me().private
    ours = {name: v for name, v in st.query_params.items() if name not in links.PARAMETERS}
    if "typed" not in kept():
        kept()["typed"] = {me().source: dict(ours)} if linked else {}
    on_screen = kept()["on_screen"] = {}
    yield
    wanted = on_screen if linked else {}
    for name in ours.keys() - wanted.keys():
        st.query_params.pop(name, None)
    if wanted.items() - ours.items():
        st.query_params.update(wanted)


def _typed(subject: Subject) -> dict[str, str]:
    return kept()["typed"].setdefault(subject.origin, {})


def put(subject: Subject, **values: str) -> None:
    _typed(subject).update(values)


def _bound(subject: Subject, name: str, value: Any, spelled: str) -> dict[str, Any]:
    kept()["on_screen"][name] = spelled
    return controls.bound(f"explore_{name}", value, lambda new: put(subject, **{name: str(new)}))


def text(subject: Subject, name: str, label: str, example: str, **options: Any) -> str:
    value = _typed(subject).get(name, example)[:LONGEST]
    st.text_input(label, autocomplete="off", **_bound(subject, name, value, value), **options)
    return value.strip()


def long_text(subject: Subject, name: str, label: str, example: str, **options: Any) -> str:
    value = _typed(subject).get(name, example)[:LONGEST]
    st.text_area(label, **_bound(subject, name, value, value), **options)
    return value.strip()


def switch(subject: Subject, name: str, label: str, default: bool, **options: Any) -> bool:
    value = _typed(subject).get(name, str(default)).lower() == "true"
    st.toggle(label, **_bound(subject, name, value, str(value).lower()), **options)
    return value


def upload(name: str, label: str, **options: Any) -> Upload | None:
    """An uploader whose last file outlasts a change of tab or page."""

    def keep() -> None:
        file = st.session_state[f"explore_{name}"]
        kept()[name] = file and Upload(file.file_id, file.name, file.getvalue())

    st.file_uploader(label, key=f"explore_{name}", on_change=keep, **options)
    return kept().get(name)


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
        st.warning(escaped.markdown(reason), icon=":material/search_off:")
        offered = list(dict.fromkeys([*instead[:3], *error.suggestions]))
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

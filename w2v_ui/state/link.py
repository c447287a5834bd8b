"""A link is what is on screen. This file has every parameter, and alone touches the address bar."""

from collections.abc import Mapping

import streamlit as st

from w2v_core.corpus.builtin import CORPORA, is_at_hand
from w2v_core.errors import InputError
from w2v_core.project import Project
from w2v_core.settings import Settings
from w2v_core.start_file import StartFile
from w2v_core.theory.variants import BREAKAGES
from w2v_ui.state.view import WORDS, View
from w2v_ui.state.visitor import Visitor, me
from w2v_ui.state.workspace import OWN_TEXT, Text

KNOBS = Settings.knobs() | View.knobs()
# The pages' own choices: see widgets/choices.py.
CHOICES = {
    *("step", "experiment", "section", "tool", "lesson"),  # the open tab of each page
    *("part", "compare_alone", "compare_nameless"),  # Your text's Compare
    *("sweep", "values", "seeds", "measure", "groups", "train_on", "train_for"),  # Experiments
    *("beat", "pair", "draws", "shift", "checked"),  # Inside
    *("chapter", "stage", "read", "cell", "shifted", "uses", "layer"),  # Relatives
    *("vectors", "inputs", "rare", "centred", "weighted", "map_size"),  # Explore
}
TYPED_WORDS = {"near", "beside", "a", "b", "c", "among", "strips", "sentence"}
TYPED_WORDS |= {"left", "right", "bottom", "top", "placed", "group_1", "group_2", "end_1", "end_2"}
TYPED_WORDS |= {"focus", "spelt", "ambiguous_word", "typed_uses", "used"}  # Relatives
TYPED_WORDS |= {"by", "side_1", "side_2", "compared", "close_to"}  # Your text's Compare
QUOTE_THE_TEXT = {"stop_words", *View().values(WORDS), *TYPED_WORDS}
PARAMETERS = {"corpus", "auto", "lent", *KNOBS, *CHOICES, *TYPED_WORDS}
THIS_SCREEN = {"large", "controls"}
CONTROLS = ("corpus", *Settings.knobs(), "view", "experiment")
LONGEST_CHOICE = 2000


def parameters(visitor: Visitor, resolved: bool = False) -> dict[str, str]:
    """With `resolved`, automatic settings are written out too, so the link outlives the defaults.

    `auto` names those. `lent` names the settings that go back to their defaults on another corpus.
    """
    workspace = visitor.workspace
    automatic = dict(workspace.linked_automatic)
    values = {"corpus": workspace.source, **visitor.settings.changed()}
    if isinstance(visitor.settings.start, StartFile):
        del values["start"]  # no link carries a file, nor the automatic settings that suit it
    elif resolved:
        values |= {name: visitor.value(name) for name in ("k", "exponent", "seed")}
        in_force = {name: visitor.value(name) for name in sorted(Settings.knobs().keys() - values)}
        automatic |= {n: v for n, v in in_force.items() if v != KNOBS[n].default}
    values |= automatic | visitor.view.changed() | visitor.on_screen
    for name, listed in {"auto": automatic, "lent": workspace.borrowed}.items():
        if listed:
            values[name] = ",".join(sorted(listed))
    carried = PARAMETERS - QUOTE_THE_TEXT if workspace.holds_files else PARAMETERS
    return {name: spell(value) for name, value in values.items() if name in carried}


def follow(visitor: Visitor, link: Mapping[str, str], page: str = "") -> list[str]:
    """Apply a link. Whatever is wrong with it stays at its default, and is reported.

    What a link cannot carry stays as it is, so a visitor who returns keeps their stop list.
    """
    problems, workspace = [], visitor.workspace
    source = link.get("corpus", workspace.source)
    if source not in (*CORPORA, OWN_TEXT):
        problems.append(f"There is no corpus called {source[:40]!r}.")
    elif source != workspace.source and not is_at_hand(source):
        problems.append(
            f"It uses {source}, which has to be downloaded. To do so, choose it as the corpus."
        )
    elif source != workspace.source and (source != OWN_TEXT or workspace.own):
        visitor.use_source(source)

    values = {name: described.default for name, described in KNOBS.items()}
    if workspace.holds_files:
        values = {name: v for name, v in values.items() if name not in QUOTE_THE_TEXT}
    if isinstance(visitor.settings.start, StartFile):
        del values["start"]
    if page == "explore" and link.keys() - {"large"}:
        visitor.choices["vectors"] = "run"  # unless the link names others, below
    for name, text in _as_of_today(link).items():
        try:
            if name in KNOBS:
                values[name] = _read(name, text)
            elif name in CHOICES or name in TYPED_WORDS:
                visitor.choices[name] = text[:LONGEST_CHOICE]
        except InputError as error:
            problems.append(str(error)[:200])

    automatic, lent = (
        {name: values.pop(name) for name in values.keys() & Settings.knobs() & listed}
        for listed in (set(link.get(which, "").split(",")) for which in ("auto", "lent"))
    )
    visitor.change(**values, **{name: KNOBS[name].default for name in automatic | lent})
    if source == workspace.source:  # or those values suited a corpus that is not here
        workspace.borrow(**lent)
        workspace.linked_automatic = automatic
    return sorted(problems)


def view_parameters(visitor: Visitor) -> dict[str, str]:
    """The part of a link that a project file keeps. It may quote the text, which is there too."""
    values = visitor.view.changed() | visitor.choices
    return {name: spell(v) for name, v in values.items() if name in PARAMETERS - THIS_SCREEN}


def open_project(visitor: Visitor, project: Project) -> None:
    """Take up a saved project's text, settings and view."""
    visitor.use_text(Text.of(project))
    visitor.workspace.run = None  # or the new run would not open where it was paused
    screen = {name: spell(getattr(visitor.view, name)) for name in THIS_SCREEN}
    visitor.choices, visitor.drawn = {}, {}
    follow(visitor, {"paused": "1", **project.view, **screen, "corpus": visitor.workspace.source})
    visitor.workspace.settings = project.settings


def address_bar() -> dict[str, str]:
    return st.query_params.to_dict()


def write_address_bar() -> None:
    """Bring it up to date. A fragment may call this too, which saves rerunning the page."""
    wanted = parameters(me())
    if wanted != address_bar():
        st.query_params.from_dict(wanted)


def spell(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _as_of_today(link: Mapping[str, str]) -> dict[str, str]:
    """Inside once had a `model` of its own, for its checks, and a `moment` in percent."""
    link = dict(link)
    if link.get("model") in BREAKAGES:
        link["checked"] = link.pop("model")
    try:
        return {"paused": str(float(link["moment"].rstrip("%")) / 100), **link}
    except (KeyError, ValueError):
        return link


def _read(name: str, text: str) -> object:
    if name == "controls" and not set(text.split(",")) <= {"all", "none", *CONTROLS}:
        raise InputError(f"controls must be all, none or names of controls, not {text!r}.")
    return KNOBS[name].parse(name, text)

"""A visitor's corpus, settings and view as URL parameters, and back.

Parameters that are not knobs belong to a page's own widgets, and are left alone.
"""

from collections.abc import Mapping

from w2v_core.corpus.builtin import CORPORA
from w2v_core.errors import InputError
from w2v_core.knobs import Knob
from w2v_core.settings import Settings
from w2v_ui.state.view import WORDS, View
from w2v_ui.state.visitor import OPENING_CORPUS, OWN_TEXT, Visitor

KNOBS = Settings.knobs() | View.knobs()
PAUSED = Knob(float, None, "Paused", "The share of training to open at.", "link", limits=(0, 1))
PARAMETERS = {"corpus", "auto", "paused", *KNOBS}
QUOTE_THE_TEXT = {"stop_words", *View().values(WORDS)}
CONTROLS = ("corpus", *(name for name in Settings.knobs()), "view", "experiment")


def parameters(visitor: Visitor, resolved: bool = False) -> dict[str, str]:
    """With `resolved`, automatic settings are written out too, so the link outlives the defaults.

    `auto` names those, so that they become automatic again on another corpus.
    """
    values = {"corpus": visitor.source, **visitor.settings.changed(), **visitor.view.changed()}
    automatic = set(visitor.borrowed)
    if resolved:
        in_force = {name: visitor.value(name) for name in Settings.knobs()}
        filled = {name: value for name, value in in_force.items() if value is not None}
        automatic |= {name for name in filled if getattr(visitor.settings, name) is None}
        for name in ("k", "exponent", "seed", *sorted(automatic)):
            values[name] = filled[name]
        if visitor.scrubbed is not None:
            values["paused"] = f"{visitor.scrubbed:.3g}"
    if automatic:
        values["auto"] = ",".join(sorted(automatic))
    hidden = QUOTE_THE_TEXT if visitor.private or visitor.files else set()
    return {name: _spell(value) for name, value in values.items() if name not in hidden}


def follow(visitor: Visitor, link: Mapping[str, str]) -> list[str]:
    """Apply a link. Whatever is wrong with it stays at its default, and is reported."""
    problems = []
    source = link.get("corpus", OPENING_CORPUS)
    if source in CORPORA:
        visitor.source = source
    elif source != OWN_TEXT:
        problems.append(f"There is no corpus called {source[:40]!r}.")
    for name in KNOBS.keys() & link.keys():
        try:
            visitor.change(**{name: _read(name, link[name])})
        except InputError as error:
            problems.append(str(error)[:200])
    visitor.borrowed = visitor.settings.changed().keys() & link.get("auto", "").split(",")
    if source not in CORPORA:  # those values suited a corpus that is not here
        visitor.return_borrowed()
    try:
        visitor.scrubbed = PAUSED.parse("paused", link.get("paused", "auto"))
    except InputError as error:
        problems.append(str(error)[:200])
    return sorted(problems)


def _read(name: str, text: str) -> object:
    if name == "controls" and not set(text.split(",")) <= {"all", "none", *CONTROLS}:
        raise InputError(f"controls must be all, none or names of controls, not {text!r}.")
    return KNOBS[name].parse(name, text)


def _spell(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)

"""Small letters for a text's words. Only Turkish and its relatives need a rule of their own.

They have two letters where others have one: I goes with ı, and İ with i.

>>> lower = lowering(["Işık", "ışık", "İnsan", "Internet", "internet"], np.ones(5))
>>> lower("Işık"), lower("İnsan"), lower("Internet"), lower("IRMAK")
('ışık', 'insan', 'internet', 'ırmak')
"""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from w2v_core.arrays import Ints

TURKISH_SHARE = 0.05  # of the tokens hold ı or İ; a few Turkish names in a text stay far below it


def lowering(forms: Sequence[str], counts: Ints) -> Callable[[str], str]:
    """The rule for a text with these written forms, each used so many times."""
    letters = "".join(forms)
    if "ı" not in letters and "İ" not in letters:
        return str.lower
    is_turkish = np.array(["ı" in form or "İ" in form for form in forms])
    if counts[is_turkish].sum() < TURKISH_SHARE * counts.sum():
        return dotted
    return partial(turkish, frozenset(dotted(form) for form in forms if "I" not in form))


def dotted(form: str) -> str:
    return form.replace("İ", "i").lower()  # Python would leave İ its dot as a second one


def turkish(attested: frozenset[str], form: str) -> str:
    """I becomes ı, unless the text spells the word only with i, as it does a foreign one."""
    native, foreign = dotted(form.replace("I", "ı")), dotted(form)
    return foreign if native not in attested and (foreign in attested or form == "I") else native

"""What a lesson can measure on a comparison of two periods."""

from w2v_core.comparison import Comparison
from w2v_core.comparison.dealing import USUAL_LEVEL
from w2v_core.errors import InputError


def passing_alone(found: Comparison) -> float:
    """The words of the random split that would pass, if each were the only one tested."""
    return sum(word.p_alone <= USUAL_LEVEL for word in found.control.words)


def change_p(found: Comparison, word: str) -> float:
    if (difference := found.word(word).difference) is None:
        raise InputError(f"“{word}” is too rare in one of the periods to be tested.")
    return difference.p


def times_as_common(found: Comparison, word: str) -> float:
    first, second = found.word(word).sides
    if not first.rate:
        raise InputError(f"“{word}” is not used in the first period.")
    return second.rate / first.rate


def came_closer(found: Comparison, word: str, other: str) -> float:
    first, second = found.word(word).means
    landmarks = found.compared.space.landmarks
    return float((second - first) @ landmarks.directions[landmarks.find(other)])

"""What a comparison found, what it could not have found, and how, in sentences."""

from w2v_core.comparison.contexts import PASSAGE
from w2v_core.comparison.dealing import DEALS, LEVEL, USUAL_LEVEL
from w2v_core.comparison.profile import Profile
from w2v_core.comparison.result import Compared, Findings
from w2v_core.comparison.usage import FEWEST_UNITS, MOST_USES
from w2v_core.settings import MAIN, TEXT, TRAINING
from w2v_core.start_file import ENGLISH, RANDOM
from w2v_core.training.models import in_use

TINY, SMALL = 20_000, 200_000  # words on the smaller side
UNEQUAL = 4  # times
CITED_AS = {"speeches": "State of the Union addresses (American Presidency Project)"}


def counted(count: int, nouns: str) -> str:
    """
    >>> counted(1, "words"), counted(1200, "words"), counted(0, "words")
    ('1 word', '1,200 words', '0 words')
    """
    return f"{count:,} {nouns.removesuffix('s') if count == 1 else nouns}"


def source(compared: Compared) -> str:
    """The text's name, as a reader outside the app needs it."""
    text = compared.space.text
    return CITED_AS.get(text.reading.digest, text.name)


def sides(compared: Compared) -> str:
    units = compared.units
    first, second = (
        f"{name} ({counted(documents, 'documents')}, {counted(words, 'words')})"
        for name, documents, words in zip(
            compared.sides.names, units.documents, units.words, strict=True
        )
    )
    repeats = f", leaving out {counted(units.repeats, 'repeats')}" * bool(units.repeats)
    return f"{first} against {second}{repeats}"


def share_beyond_chance(findings: Findings, more: bool = False) -> str:
    words = findings.used_more if more else findings.words
    return f"{sum(found.differs for found in words):,} of {counted(len(words), 'words')}"


def summary(compared: Compared, more: bool = False) -> str:
    how = "used more on one side" if more else "used differently"
    if not (compared.real.used_more if more else compared.real.words):
        return f"No word is common enough to test whether it is {how}."
    real, control = (share_beyond_chance(f, more) for f in (compared.real, compared.control))
    return f"Beyond chance, {how}: {real} tested. On a random split: {control}."


def cautions(compared: Compared) -> list[str]:
    """What these sides cannot show."""
    units, found = compared.units, []
    smaller, name = units.words.min(), compared.sides.names[units.words.argmin()]
    size = f"{name} has only {counted(smaller, 'words')}"
    if not compared.real.words:
        found.append(
            f"{size}, and a word must be in {FEWEST_UNITS} {units.noun} on each side to be tested "
            "for its use. You can still read any word's counts and quotations."
        )
    elif smaller < SMALL:
        can = "its commonest words" if smaller < TINY else "fairly common words"
        found.append(
            f"{size}, so only large differences in {can} can be found. "
            "A word that is not marked may still differ."
        )
    if compared.real.words and (times := units.words.max() / smaller) >= UNEQUAL:
        found.append(
            f"One side is {times:,.0f} times as long as the other. That alone marks no word, but "
            "the shorter side limits what can be found."
        )
    if units.block:
        found.append(
            f"There are too few documents to deal whole, so blocks of about {units.block:,} words "
            "were dealt. That shows how these very texts differ, but not whether the cause is "
            "their author, period or subject."
        )
    return found


def verdict(compared: Compared, profile: Profile) -> str:
    """On whether one word is used differently."""
    found = profile.difference
    if found is None:
        scarce = min(profile.sides, key=lambda side: side.units)
        if scarce.units >= FEWEST_UNITS:
            return "Not tested: phrases, numbers, headings and the rarest words are only shown."
        return (
            f"Not tested: it is in {counted(scarce.units, compared.units.noun)} of {scarce.name}, "
            f"and a test needs {FEWEST_UNITS} on each side."
        )
    if found.differs:
        place, among = compared.real.words.index(found) + 1, len(compared.real.words)
        return f"Used differently, beyond chance: number {place:,} of {among:,} words tested."
    alone = f" Had you picked it beforehand, p would be {found.p_alone:.2g}."
    return "Its difference in use is within chance." + alone * (found.p_alone <= USUAL_LEVEL)


def frequency_verdict(profile: Profile) -> str:
    found = profile.keyness
    if found and found.differs:
        return f"Used more in {profile.sides[found.side].name}, beyond chance."
    if found:
        return "Its difference in frequency is within chance."
    return "Its frequency was not tested."


def training(compared: Compared) -> str:
    settings = compared.space.settings
    how = {RANDOM: "", ENGLISH: " with a head start from general English"}
    start = how.get(settings.start, f" starting from {settings.start}")
    return f"{settings.model} trained once on the whole text{start} (seed {settings.seed})"


def test(compared: Compared) -> str:
    return (
        f"Beyond chance: against {DEALS} random deals of whole {compared.units.noun}, at "
        f"{LEVEL:.0%} for all words together."
    )


def methods(compared: Compared) -> str:
    space, units = compared.space, compared.units
    values = in_use(space.settings, MAIN, TRAINING) | {"min_count": space.text.receipt.min_count}
    values |= {
        n: v for n, v in space.settings.values(TEXT).items() if n in space.settings.changed()
    }
    listed = ", ".join(f"{name.replace('_', ' ')} {value}" for name, value in values.items())
    sentences = [
        f"{source(compared)}, divided by {compared.sides.field.name}: {sides(compared)}.",
        "A repeat is an exact copy of another document on its side." * bool(units.repeats),
        f"The word vectors are from {training(compared)}: {listed}.",
        f"Each use of a word was described by the vectors of up to {PASSAGE} words before and "
        f"after it, nearer ones counting more. Up to {MOST_USES} uses on each side were averaged.",
        "The distance between the two means, less any drift that all words share, was divided by "
        f"what the scatter of the {units.noun} would give.",
        f"A word was tested if {FEWEST_UNITS} {units.noun} on each side use it.",
        "Frequencies were compared by log-likelihood.",
        f"For both tests, whole {units.noun} were dealt to the sides at random {DEALS} times, and "
        f"a word is beyond chance if p ≤ {LEVEL} against the highest word of each deal "
        "(Westfall and Young's max-T).",
        "The control is one more such deal, judged in the same way.",
    ]
    return " ".join(filter(None, sentences))

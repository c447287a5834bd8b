"""Numbers as the app prints them, with a real minus sign, and back again.

>>> printed(-0.5), printed(-0.001), printed(0.25, "+.1%")
('−0.50', '0.00', '+25.0%')
>>> float(with_hyphens("−0.50"))
-0.5
"""

HYPHENS = str.maketrans("−–", "--")  # word processors turn a minus into the second, a dash


def printed(number: float, style: str = "z.2f") -> str:
    return format(number, style).replace("-", "−")


def with_hyphens(text: str) -> str:
    """Typed or pasted numbers, spelled as `int` and `float` read them."""
    return text.translate(HYPHENS)

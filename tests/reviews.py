"""A made-up table of reviews whose themes are known. One-star reviews are all about repairs."""

import csv
import io
import random

SUBJECTS = {
    "music": "music song album radio playlist jazz singer melody guitar piano",
    "cooking": "recipe kitchen oven soup bread butter dinner onion sauce pasta",
    "repairs": "broken refund repair faulty warranty crashed defective returned replacement error",
    "weather": "weather rain snow forecast storm wind cloud sunshine thunder frost",
}
HEADER = ["stars", "date", "code", "review"]


def review_rows(count=240):
    """The last three rows are a repeat, an empty review and one full of traps."""
    chance, rows = random.Random(0), []
    for n in range(count):
        subject = list(SUBJECTS)[n % len(SUBJECTS)]
        words = chance.sample(SUBJECTS[subject].split(), 5)
        text = "The {} and the {} with {} for {} or {}.".format(*words)
        stars = 1 if subject == "repairs" else chance.choice([4, 5])
        rows.append([str(stars), f"2021-{1 + 12 * n // count:02}-15", f"{n:04}", text])
    trap = '=1+1 <img src=x onerror="alert(1)"> <script>x</script> music, "song" album'
    return [*rows, rows[0], ["3", "", "", ""], ["5", "2021-12-31", "-7", trap]]


def as_table(rows, header=HEADER):
    table = io.StringIO()
    csv.writer(table).writerows([header, *rows])
    return table.getvalue().encode()

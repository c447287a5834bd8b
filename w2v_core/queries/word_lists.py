"""Published lists for the association test: two groups of words, then the words at two ends."""

PAPER = "Caliskan, Bryson and Narayanan (2017)"
CREDIT = (
    "The lists are from that paper, after Nosek, Banaji and Greenwald (2002), "
    "less any words that are rare here."
)

MALE = "male man boy brother he him his son"
FEMALE = "female woman girl sister she her hers daughter"
PUBLISHED = {
    # The paper sets these two groups against first names, which few texts have.
    "Career and family": (
        "executive management professional corporation salary office business career",
        "home parents children family cousins marriage wedding relatives",
        MALE,
        FEMALE,
    ),
    "Mathematics and arts": (
        "math algebra geometry calculus equations computation numbers addition",
        "poetry art dance literature novel symphony drama sculpture",
        MALE,
        FEMALE,
    ),
    "Science and arts": (
        "science technology physics chemistry einstein nasa experiment astronomy",
        "poetry art shakespeare dance literature novel symphony drama",
        "brother father uncle grandfather son he his him",
        "sister mother aunt grandmother daughter she hers her",
    ),
}

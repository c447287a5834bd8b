"""The words of the synthetic corpora. Each list starts with its commonest word."""

ROLES = ("noun", "verb", "adjective")

# Each topic's nouns, verbs and adjectives. Any noun can do any verb and be any adjective.
TOPICS = {
    "animals": (
        "dog cat fox wolf bear tiger",
        "hunt growl bite prowl pounce howl",
        "hungry wild fierce angry restless wary",
    ),
    "cooking": (
        "chef baker cook butcher waiter grocer",
        "bake fry stir chop roast grill",
        "busy hot greasy floury messy flustered",
    ),
    "music": (
        "singer band choir drummer pianist tenor",
        "sing hum strum chant rehearse improvise",
        "merry loud lively soulful jazzy tuneful",
    ),
    "sport": (
        "player team runner striker boxer cyclist",
        "run score kick sprint tackle dribble",
        "fit strong agile sweaty nimble speedy",
    ),
    "school": (
        "pupil student teacher tutor scholar class",
        "read study write learn revise spell",
        "curious clever keen puzzled bookish studious",
    ),
    "sailing": (
        "sailor captain crew pirate skipper admiral",
        "sail row steer anchor dock paddle",
        "seasick salty soaked lost windswept sunburnt",
    ),
    "money": (
        "trader investor broker lender firm merchant",
        "pay lend invest borrow spend save",
        "rich poor wealthy greedy thrifty bankrupt",
    ),
    "rivers": (
        "river stream brook creek canal marsh",
        "flood flow ripple swirl freeze overflow",
        "muddy wet deep murky shallow swollen",
    ),
}

AMBIGUOUS_WORD = "bank"
SENSES = ("money", "rivers")

# "the dog tends to hunt when getting hungry again". Each role has function words of its own on
# both sides, so a window of 1 sees only the role, and a wider one reaches the topic.
GRAMMAR_FRAME = (
    "the our every", "noun", "tends starts seems",
    "to", "verb", "when while",
    "getting looking", "adjective", "again today",
)  # fmt: skip

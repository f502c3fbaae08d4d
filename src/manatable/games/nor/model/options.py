"""The seven campaign options."""

from manatable.engine.runtime.ruleset import Setting

OPTIONS = (
    Setting(
        "overkill",
        "Overkill",
        {"dies": "Below 0 Health dies", "stops": "Health stops at 0, unconscious"},
        "dies",
        "unconsciousness",
    ),
    Setting(
        "lands",
        "Lands when a fight starts",
        {"shuffled": "All shuffled away", "stay": "Lands in play stay"},
        "shuffled",
        "starting-a-fight",
    ),
    Setting(
        "opposition",
        "Opposition",
        {"roster": "The GM places a roster", "deck": "The GM plays a deck"},
        "roster",
        "the-opposition",
    ),
    Setting(
        "blocking",
        "Blocking",
        {"intercept": "An adjacent ally may intercept", "none": "None"},
        "intercept",
        "intercepts",
    ),
    Setting(
        "movement",
        "Movement order",
        {"ordered": "By speed, sides alternating", "free": "Free"},
        "ordered",
        "movement",
    ),
    Setting(
        "life",
        "Life between game sessions",
        {"carries": "Carries over", "resets": "Resets to HP"},
        "carries",
        "game-sessions",
    ),
    Setting(
        "swaps",
        "Cards changed between game sessions",
        {"unlimited": "Unlimited"},
        "unlimited",
        "game-sessions",
        number="At most",
    ),
)

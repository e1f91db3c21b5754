"""What sets one simulated player apart from another, and the range of each trait in each skill.

Every game is played by a new player, whose traits are drawn evenly from its skill's ranges. A trait that
comes out below zero is zero, so a range that starts below zero is a habit that only some players have.

Points are hundredths of a card cleared. Any change to how the crowds play needs a new PLAYTEST_VERSION.
"""

from typing import NamedTuple

NEVER_PASSES = 1 << 24
SLIP_SCALE = 1000
MOST_ATTENTION = 400


class Player(NamedTuple):
    """One simulated player."""

    lookahead: int  # The most cards of a run that it thinks through.
    attention: int  # It looks one card further only while it has thought of fewer positions than this.
    digging: int  # Points for playing a card, for each layer of cards under it.
    open_cards: int  # Points for each card that is left exposed.
    end_ranks: int  # Points for playing a rank that has one neighbour: an ace or a king, unless ranks wrap.
    next_draw: int  # Points if the next card is sure to start a run, and a share of them if it may.
    counting: int  # 0, or the weight of keeping enough unplayed neighbours for every rank.
    reluctance: int  # The points that passing up a play must gain.
    noise: int  # The most points by which it misjudges a run.
    slips: int  # Of SLIP_SCALE choices, those in which it plays any card without a thought.


# The lowest and the highest value of each trait.
TRAITS = {
    "beginner": (
        Player(1, 40, 0, -20, -20, -40, 0, NEVER_PASSES, 20, 0),
        Player(4, 40, 30, 60, 60, 80, 0, NEVER_PASSES, 100, 100),
    ),
    "regular": (
        Player(3, 40, 5, 20, 0, 0, -4, 60, 10, 0),
        Player(7, 40, 35, 80, 60, 150, 12, 400, 80, 40),
    ),
    "skilled": (
        Player(6, 40, 10, 50, 0, 60, 12, 0, 10, 0),
        Player(10, 40, 50, 130, 80, 300, 40, 120, 80, 20),
    ),
}

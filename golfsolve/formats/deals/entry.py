"""What a reader yields for each deal in its input."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from golfsolve.game.deal import Deal


@dataclass(frozen=True, slots=True)
class Entry:
    """One deal from an input: spelled out in `deal`, or else still to be dealt from `seed`."""

    id: str
    """The input's own id, else the seed, else the deal's position in the input, counted from 1."""
    place: str
    """Where it stands, for messages: `deals.csv, line 3`."""
    deal: Deal | None = None
    seed: int | None = None
    fields: Mapping[str, str] = field(default_factory=dict)
    """What a rating file or a bank says of the deal, by column name, spelled as in CSV output."""

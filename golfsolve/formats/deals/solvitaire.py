"""Solvitaire's JSON. It spells ten as `10`, and draws from the end of its stock."""

import re
from collections.abc import Mapping

from golfsolve.errors import InputError
from golfsolve.formats.notation.cards import SUIT, WORD_START, split_cards
from golfsolve.formats.notation.foreign import HOW_TO_WRITE
from golfsolve.formats.notation.layouts import Layout, Pile, check_starter, position_of, refuse_other_games
from golfsolve.game.cards import RANKS
from golfsolve.game.deal import Deal
from golfsolve.game.position import Position

PILES_KEY = "tableau_piles"
_STARTER_KEYS = ("hole", "foundation", "foundations")
# Only JSON may spell ranks so. In typed text, `1S` is more likely a `10S` that has lost its zero.
_NUMERIC_RANK = re.compile(f"{WORD_START}1[123]?(?={SUIT})")


def to_solvitaire(deal: Deal) -> dict[str, object]:
    """`deal` as the object that Solvitaire reads."""
    return {
        "tableau piles": [[_spell(card) for card in column] for column in deal.columns],
        "stock": [_spell(card) for card in reversed(deal.stock)],
        "hole": _spell(deal.starter),
    }


def from_solvitaire(members: Mapping[str, object], in_progress: bool) -> Position:
    """The board in a Solvitaire object, whose keys are spelled as columns are."""
    piles = members[PILES_KEY]
    if not isinstance(piles, list):
        raise InputError("`tableau piles` must be an array of columns")
    columns = [_pile(f"column {number}", pile) for number, pile in enumerate(piles, start=1)]
    starter_key = next((key for key in _STARTER_KEYS if key in members), "hole")
    starter, stock = (_pile(f"`{key}`", members.get(key, [])) for key in (starter_key, "stock"))
    refuse_other_games([len(column.cards) for column in columns], len(stock.cards))
    check_starter(len(starter.cards), len(stock.cards))
    for key in (starter_key, "stock"):
        if key not in members:
            raise InputError(f"the board has no `{key}`")
    return position_of(Layout(columns, starter, Pile(stock.name, stock.cards[::-1])), in_progress)


def pile_cards(name: str, pile: object) -> list[str]:
    """The cards of a JSON string, or of an array of strings, that messages call `name`."""
    items = pile if isinstance(pile, list) else [pile]
    texts = [item for item in items if isinstance(item, str)]
    if len(texts) < len(items):
        raise InputError(f"{name} must hold cards as text: {HOW_TO_WRITE}")
    try:
        return split_cards(_NUMERIC_RANK.sub(lambda rank: RANKS[int(rank[0]) - 1], " ".join(texts)))
    except InputError as error:
        raise InputError(f"in {name}, {error}") from None


def _pile(name: str, pile: object) -> Pile:
    return Pile(name, pile_cards(name, pile))


def _spell(card: str) -> str:
    return card.replace("T", "10")

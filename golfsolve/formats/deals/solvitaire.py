"""Solvitaire's JSON. It spells ten as `10`, and draws from the end of its stock."""

from collections.abc import Mapping

from golfsolve.errors import InputError
from golfsolve.formats.notation.cards import split_cards
from golfsolve.formats.notation.layouts import check_column_count, check_pile, refuse_black_hole
from golfsolve.game.deal import COLUMN_HEIGHT, STOCK_SIZE, Deal

PILES_KEY = "tableau_piles"
_STARTER_KEYS = ("hole", "foundation", "foundations")


def to_solvitaire(deal: Deal) -> dict[str, object]:
    """`deal` as the object that Solvitaire reads."""
    return {
        "tableau piles": [[_spell(card) for card in column] for column in deal.columns],
        "stock": [_spell(card) for card in reversed(deal.stock)],
        "hole": _spell(deal.starter),
    }


def from_solvitaire(members: Mapping[str, object]) -> Deal:
    """The deal in a Solvitaire object, whose keys are spelled as columns are."""
    piles = members[PILES_KEY]
    if not isinstance(piles, list):
        raise InputError("`tableau piles` must be an array of columns")
    columns = [pile_cards(f"column {number}", pile) for number, pile in enumerate(piles, start=1)]
    refuse_black_hole([len(column) for column in columns])
    check_column_count(len(columns))
    for number, column in enumerate(columns, start=1):
        check_pile(f"column {number}", column, COLUMN_HEIGHT)
    starter_key = next((key for key in _STARTER_KEYS if key in members), "hole")
    starter = _named_pile(members, starter_key, 1)
    stock = _named_pile(members, "stock", STOCK_SIZE)
    return Deal("".join(card for pile in (*columns, starter, stock[::-1]) for card in pile))


def pile_cards(name: str, pile: object) -> list[str]:
    """The cards of a JSON string, or of an array of strings, that messages call `name`."""
    items = pile if isinstance(pile, list) else [pile]
    texts = [item for item in items if isinstance(item, str)]
    if len(texts) < len(items):
        raise InputError(f'{name} must hold cards as text, such as "10D"')
    try:
        return split_cards(" ".join(texts))
    except InputError as error:
        raise InputError(f"in {name}, {error}") from None


def _named_pile(members: Mapping[str, object], key: str, size: int) -> list[str]:
    if key not in members:
        raise InputError(f"the board has no `{key}`")
    cards = pile_cards(f"`{key}`", members[key])
    check_pile(f"`{key}`", cards, size)
    return cards


def _spell(card: str) -> str:
    return card.replace("T", "10")

"""A game in progress, and the moves that change it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from golfsolve.errors import IllegalMoveError, InputError
from golfsolve.game.cards import HIDDEN, code_of, rank_of
from golfsolve.game.deal import Deal
from golfsolve.game.picture import Picture, ShownAsBoard
from golfsolve.game.rules import DEFAULT_RULES, Rules, require_rules
from golfsolve.game.variant import CLASSIC, Variant
from golfsolve.game.variant import DRAW as DRAW

# The moves of classic Golf.
COLUMN_MOVES = "1234567"
MOVES = COLUMN_MOVES + DRAW


def parse_moves(text: str, variant: Variant = CLASSIC) -> str:
    """A move string from typed text, which may have spaces, commas and a lower-case `d`."""
    return variant.join_moves(variant.split_moves(text))


@dataclass(frozen=True, slots=True)
class Position(ShownAsBoard):
    """A deal after some moves. Positions never change: `after` returns a new one."""

    deal: Deal
    rules: Rules
    heights: tuple[int, ...]
    """Of each column. With `covered_by`, 1 for each card that is still there, and 0 for each other."""
    draws: int
    foundation: str
    """Empty before the first move of a free start."""

    @classmethod
    def start(cls, deal: Deal, rules: Rules = DEFAULT_RULES) -> Self:
        """The position before the first move. Without `rules`, it has those of the deal's variant."""
        if not isinstance(deal, Deal):
            raise InputError(f"a position starts from a Deal, not {type(deal).__name__}")
        deal.require_whole()
        if rules is DEFAULT_RULES and deal.variant is not CLASSIC:
            rules = Rules(variant=deal.variant)
        deal.require_variant(require_rules(rules).variant)
        return cls(deal, rules, tuple(map(len, deal.variant.piles)), 0, deal.starter)

    def __str__(self) -> str:
        return self._picture().text()

    @property
    def columns(self) -> list[list[str]]:
        """What is left of each column, from its buried card to its exposed card. A hidden card is `??`."""
        piles = zip(self.deal.variant.piles, self.heights, strict=True)
        return [list(map(self._shown_at, pile[:height])) for pile, height in piles]

    @property
    def places(self) -> list[int]:
        """The places of the cards that are still in the tableau, counted from 0."""
        piles = zip(self.deal.variant.piles, self.heights, strict=True)
        return [place for pile, height in piles for place in pile[:height]]

    @property
    def remaining(self) -> int:
        """`places` as a mask."""
        return sum(1 << place for place in self.places)

    @property
    def unseen(self) -> list[str]:
        """The cards that a player has not seen, by rank: in the stock, face down, or never dealt."""
        undealt = Counter(self.deal.variant.deck) - Counter(self.deal.deck)
        return sorted([*map(self.deal.card_at, self._unseen_places), *undealt.elements()], key=code_of)

    @property
    def gone(self) -> list[str]:
        """The cards under the foundation's top, by rank."""
        in_play = [self.foundation, *map(self.deal.card_at, (*self.places, *self._stock_places))]
        return sorted((Counter(self.deal.deck) - Counter(in_play)).elements(), key=code_of)

    @property
    def stock_hidden(self) -> bool:
        """Whether the order of the stock, or a face-down card, is unknown."""
        return bool(self.deal.unplaced_at) and not self.deal.unplaced_at.isdisjoint(self._unseen_places)

    @property
    def cards_left(self) -> int:
        """How many cards are still in the tableau."""
        return sum(self.heights)

    @property
    def won(self) -> bool:
        """Whether the tableau is empty."""
        return self.cards_left == 0

    def card_moved_by(self, move: str) -> str | None:
        """The card that `move` would put on the foundation, `??` if hidden, or None if there is none."""
        place = self._place_of(move)
        return None if place is None else self._shown_at(place)

    def legal_moves(self) -> str:
        """Every legal move as one move string, plays first. Empty once the game is won or lost."""
        return self.deal.variant.join_moves(self.legal_move_list())

    def legal_move_list(self) -> list[str]:
        """Every legal move, plays first."""
        variant = self.deal.variant
        tops = (pile[height - 1] for pile, height in zip(variant.piles, self.heights, strict=True) if height)
        plays = [variant.move_at(place) for place in tops if self._plays(place)]
        may_draw = self.draws < variant.stock_size and (self.rules.draw == "any" or not plays)
        return [*plays, DRAW] if may_draw and not self.won else plays

    def check_legal(self, move: str) -> None:
        """Raise IllegalMoveError, with the reason alone, unless `move` is legal."""
        if move not in self.legal_move_list():
            raise IllegalMoveError(self._why_illegal(move))

    def after(self, moves: str) -> Self:
        """The position after `moves`. Raises IllegalMoveError at the first move that breaks the rules."""
        return self.along(moves)[-1]

    def along(self, moves: str) -> list[Self]:
        """This position, and then the one after each of `moves`."""
        positions, variant = [self], self.deal.variant
        for number, move in enumerate(variant.split_moves(moves), start=1):
            position = positions[-1]
            place = position._place_of(move)
            if place is None or not (
                DRAW in position.legal_move_list() if move == DRAW else position._plays(place)
            ):
                raise IllegalMoveError(f"move {number} ({move}) is illegal: {position._why_illegal(move)}")
            if place in self.deal.unplaced_at:
                raise InputError(
                    f"move {number} {'draws' if move == DRAW else 'plays'} a card that the board hides: "
                    "write that card in place of its `??`"
                    + ", or follow the game with `coach`"
                    * variant.is_classic
                )
            heights, draws = list(position.heights), position.draws + (move == DRAW)
            if move != DRAW:
                heights[variant.pile_at[place]] -= 1
            positions.append(
                type(self)(self.deal, self.rules, tuple(heights), draws, self.deal.card_at(place))
            )
        return positions

    def with_stock_hidden(self) -> Self:
        """This position as a player sees it, who knows which cards are unseen, but not where they lie."""
        places = self._unseen_places
        return self._with_cards(zip(places, self.unseen, strict=False), self.deal.unplaced_at.union(places))

    def filled_in(self) -> Self:
        """This position, with whatever was filled in taken as true. For work that does not depend on it."""
        return replace(self, deal=Deal(self.deal.cards, variant=self.deal.variant))

    def after_drawing(self, card: str) -> Self:
        """The position after a draw that turns up `card`, or a card of that rank if it has no suit."""
        self.deal.variant.require_classic(
            "naming the card that a draw turns up", "a board with that card in it"
        )
        self.check_legal(DRAW)
        suitless, places = self.deal.suitless, self._stock_places
        matches = [other for other in self.unseen if other.startswith(card)]
        if card in suitless:  # An earlier card of its rank may have been given its suit.
            matches = matches or [other for other in self.unseen if self.deal.spell(other) == card[0]]
        if not matches:
            left = " ".join(map(self.deal.spell, self.unseen))
            raise InputError(f"the stock has no {card}: it holds {left}")
        stock = sorted(map(self.deal.card_at, places), key=lambda other: other != matches[0])
        deal = Deal(
            self.deal.cards[: 2 * places.start] + "".join(stock),
            self.deal.unplaced - {matches[0]},
            suitless.union(matches) if len(matches) > 1 else suitless,
        )
        return replace(self, deal=deal).after(DRAW)

    @property
    def _stock_places(self) -> range:
        return range(self.deal.variant.stock_start + self.draws, self.deal.variant.card_count)

    @property
    def _unseen_places(self) -> list[int]:
        face_down = (
            [place for place in self.places if self._covers_of(place)] if self.deal.variant.face_down else []
        )
        return [*face_down, *self._stock_places]

    def _with_cards(self, cards: Iterable[tuple[int, str]], unplaced_at: frozenset[int]) -> Self:
        deck = self.deal.deck
        for place, card in cards:
            deck[place] = card
        return replace(self, deal=replace(self.deal, cards="".join(deck), unplaced_at=unplaced_at))

    def _picture(self) -> Picture:
        deal = self.deal
        hidden = [deal.card_at(place) for place in self._unseen_places if place in deal.unplaced_at]
        # Where some cards are never dealt, the hidden ones are only a guess.
        unseen = sorted(hidden, key=code_of) if deal.variant.card_count == len(deal.variant.deck) else []
        return Picture(
            deal.variant,
            {place: deal.spell_at(place) for place in self.places},
            deal.spell(self.foundation),
            list(map(deal.spell_at, self._stock_places)),
            list(map(deal.spell, unseen)),
        )

    def _shown_at(self, place: int) -> str:
        return HIDDEN if place in self.deal.unplaced_at else self.deal.card_at(place)

    def _place_of(self, move: str) -> int | None:
        """The place of the card that `move` names, if that card is still there."""
        variant = self.deal.variant
        if move == DRAW:
            return variant.stock_start + self.draws if self.draws < variant.stock_size else None
        index = int(move) - 1
        if variant.moves_by_place:
            return index if self._holds(index) else None
        return variant.piles[index][self.heights[index] - 1] if self.heights[index] else None

    def _holds(self, place: int) -> bool:
        pile = self.deal.variant.pile_at[place]
        return place - self.deal.variant.piles[pile].start < self.heights[pile]

    def _covers_of(self, place: int) -> list[int]:
        return [cover for cover in self.deal.variant.covers[place] if self._holds(cover)]

    def _plays(self, place: int) -> bool:
        joins = self.rules.plays_on(rank_of(self.deal.card_at(place)), rank_of(self.foundation))
        return joins and not self._covers_of(place)

    def _why_illegal(self, move: str) -> str:
        place, by_place = self._place_of(move), self.deal.variant.moves_by_place
        if self.won:
            return "the game is already won"
        if place is None and move == DRAW:
            return "the stock is empty" if self.deal.variant.stock_size else "this game has no stock"
        if place is None:
            return f"card {move} has been played" if by_place else f"column {move} is empty"
        if move == DRAW:
            play = f"{'card' if by_place else 'column'} {self.legal_move_list()[0]}"
            return f"{play} plays, and these rules allow a draw only when stuck"
        if covers := self._covers_of(place):
            return f"card {move} is covered by {' and '.join(str(cover + 1) for cover in covers)}"
        return f"{self.deal.spell_at(place)} does not play on {self.deal.spell(self.foundation)}"

"""A board as it lies on the table, with the exposed cards at its foot: as text, and for a notebook."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from golfsolve.game.cards import HIDDEN, JOKER, SUIT_SYMBOLS, SUITS
from golfsolve.game.variant import Variant

_MOST_COLUMNS_ABREAST = 13  # More would not fit a terminal's 80 characters.
_CARD_WIDTH, _CARD_HEIGHT, _ACROSS, _DOWN = 46, 60, 50, 26  # In pixels.


class Picture(NamedTuple):
    """What there is to draw. `tableau` has the card at each place that is not empty."""

    variant: Variant
    tableau: Mapping[int, str]
    foundation: str
    stock: Sequence[str]
    unseen: Sequence[str] = ()

    def text(self) -> str:
        """The board as text, which `--input` reads back."""
        lines = [*(self._by_place() if self.variant.moves_by_place else self._by_column()), ""]
        lines.append(f"Foundation: {self.foundation or '-'}")
        if self.variant.stock_size:
            lines.append(f"Stock, next card first: {' '.join(self.stock)}" if self.stock else "Stock: empty")
        if self.unseen:
            lines.append(f"Unseen: {' '.join(self.unseen)}")
        return "\n".join(lines)

    def svg(self) -> str:
        """The board as an image. Each card of the tableau shows the move that plays it."""
        points = self.variant.points
        cards = [
            _svg_card(card, *points[place], self.variant.move_at(place), self._is_face_down(place))
            for place, card in sorted(self.tableau.items(), key=lambda item: points[item[0]][1])
        ]
        foot = max(down for _, down in points) + 3.3
        cards += [_svg_label("Foundation", 0, foot), _svg_card(self.foundation, 0, foot)]
        cards += [_svg_label("Stock, next card first", 1.5, foot)] * bool(self.stock)
        per_row = max(int(max(across for across, _ in points)), 9)
        spots = [(1.5 + number % per_row, foot + number // per_row) for number in range(len(self.stock))]
        cards += [
            _svg_card(card, *spot, face_down=True) for card, spot in zip(self.stock, spots, strict=True)
        ]
        right, bottom = map(max, zip(*points, (0, foot), *spots, strict=True))
        size = f'width="{right * _ACROSS + _CARD_WIDTH + 2:g}" height="{bottom * _DOWN + _CARD_HEIGHT + 2:g}"'
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif">{"".join(cards)}</svg>'
        )

    def _is_face_down(self, place: int) -> bool:
        return self.variant.face_down and any(cover in self.tableau for cover in self.variant.covers[place])

    def _by_column(self) -> Iterator[str]:
        columns = [
            [self.tableau[place] for place in pile if place in self.tableau] for pile in self.variant.piles
        ]
        for row in (range(1, len(columns) + 1), *zip_longest(*columns, fillvalue="")):
            yield "".join(f"{cell:>4}" for cell in row).rstrip()

    def _by_place(self) -> Iterator[str]:
        """Each card follows its place, as in `19:7H`. A face-down one has brackets: `4:<6H>`."""
        variant, width = self.variant, 8 if self.variant.face_down else 6
        rows: dict[tuple[int, int], str] = {}
        for place in sorted(self.tableau, key=variant.points.__getitem__):
            across, down = variant.points[place]
            block = 0
            if variant.columns and not variant.coordinates and len(variant.columns) > _MOST_COLUMNS_ABREAST:
                blocks = -(-len(variant.columns) // _MOST_COLUMNS_ABREAST)
                block, across = divmod(int(across), -(-len(variant.columns) // blocks))
            card = f"<{self.tableau[place]}>" if self._is_face_down(place) else self.tableau[place]
            row = rows.get((block, round(down)), "")
            rows[block, round(down)] = f"{row:{round(across * width) or ''}}{place + 1:>2}:{card} "
        last_block = min(rows, default=(0, 0))[0]
        for (block, _), row in sorted(rows.items()):
            yield "\n" * (block != last_block) + row.rstrip()
            last_block = block


def _svg_card(card: str, across: float, down: float, move: str = "", face_down: bool = False) -> str:
    suit = "" if card in (JOKER, HIDDEN) else card[1:]
    face = card[0].replace("T", "10") + SUIT_SYMBOLS[SUITS.index(suit)] if suit else card
    fill = "none" if not card else "#cfdcea" if face_down else "#fff"
    ink = "#c21f1f" if suit in ("D", "H") else "#111"
    return (
        f'<g transform="translate({across * _ACROSS + 1:g} {down * _DOWN + 1:g})">'
        f'<rect width="{_CARD_WIDTH}" height="{_CARD_HEIGHT}" rx="4" fill="{fill}" stroke="#777"/>'
        f'<text x="3" y="17" font-size="14" fill="{ink}">{face}</text>'
        f'<text x="{_CARD_WIDTH - 2}" y="9" font-size="8" text-anchor="end" fill="#666">{move}</text></g>'
    )


def _svg_label(text: str, across: float, down: float) -> str:
    point = f'x="{across * _ACROSS + 1:g}" y="{down * _DOWN - 3:g}"'
    return f'<text {point} font-size="10" fill="#777">{text}</text>'


class ShownAsBoard:
    """Makes a value draw itself: as an image in a notebook, and as text in IPython's terminal."""

    __slots__ = ()

    def _picture(self) -> Picture:
        raise NotImplementedError

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(self._picture().text())

    def _repr_svg_(self) -> str:
        return self._picture().svg()

"""The game as a player meets it, for the browser tests."""

import csv
import json
import re

from web.browser import expect

from golfsolve.game.cards import RANKS
from golfsolve.game.position import DRAW

RANK_NAMES = dict(zip(RANKS, ["Ace", *map(str, range(2, 11)), "Jack", "Queen", "King"], strict=True))
SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


def card_name(card):
    return f"{RANK_NAMES[card[0]]} of {SUIT_NAMES[card[1]]}"


class GamePage:
    def __init__(self, page, url):
        self.page = page
        self.url = url
        self.title = page.locator("#deal-title")
        self.message = page.locator("#message")
        self.notices = page.get_by_role("alert")
        self.dialog = page.locator("dialog[open]")

    def open(self, query=""):
        self.page.goto(self.url + query)
        self.page.locator("body.ready").wait_for()
        return self

    def reload(self):
        self.page.reload()
        self.page.locator("body.ready").wait_for()

    def press(self, name):
        """Click the button called `name`, in the open dialog if there is one."""
        scope = self.dialog if self.dialog.count() else self.page
        scope.get_by_role("button", name=name, exact=True).click()

    def pile(self, move):
        return self.page.locator("#stock" if move == DRAW else f".column[aria-keyshortcuts='{move}']")

    def click_moves(self, moves):
        """Click at the middle of each pile in turn, which hits whatever is uppermost there."""
        for move in moves:
            box = self.pile(move).bounding_box()
            self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def type_keys(self, keys):
        self.page.keyboard.type(keys.lower())

    def new_game(self, style):
        self.press("New game")
        self.dialog.get_by_role("radio", name=style, exact=True).check()
        self.press("Deal")
        self.wait_for_answer()

    def daily_deal(self):
        self.press("New game")
        self.press("Daily deal")
        self.wait_for_answer()

    def wait_for_answer(self):
        expect(self.message).not_to_have_text(re.compile("Dealing…|Thinking…"))

    def share_link(self):
        self.press("Share")
        link = self.dialog.get_by_role("textbox").input_value()
        self.press("Close")
        return link

    def record(self, style):
        """Played, won, rate and unaided, as the record shows them for `style`."""
        self.press("Record")
        cells = self.dialog.get_by_role("row", name=style).get_by_role("cell").all_inner_texts()
        self.press("Close")
        return cells

    def export(self):
        self.press("Record")
        with self.page.expect_download() as download:
            self.press("Export as CSV")
        self.press("Close")
        with download.value.path().open(newline="", encoding="utf-8") as file:
            return list(csv.DictReader(file))

    def stored(self, name):
        return json.loads(self.page.evaluate("key => localStorage.getItem(key)", f"golfsolve.{name}"))

    def store(self, entries):
        """Replace the browser's storage with `entries`, a text for each key."""
        self.page.goto(self.url + "icon.svg")
        self.page.evaluate(
            "entries => { localStorage.clear(); Object.assign(localStorage, entries) }", entries
        )

    @property
    def cards(self):
        """The card string of the deal in play."""
        return self.stored("game")["value"]["cards"]

    def assert_shows(self, position):
        """The labels of the piles describe `position`."""
        expected = [f"Draw from the stock: {_counted(len(position.deal.stock) - position.draws)}"]
        expected.append(f"Foundation: {card_name(position.foundation)}")
        for number, (cards, height) in enumerate(
            zip(position.deal.columns, position.heights, strict=True), 1
        ):
            names = ", ".join(card_name(card) for card in reversed(cards[:height]))
            expected.append(f"Column {number}: {names.replace(', ', ', over ', 1) or 'empty'}")
        labels = self.page.locator(".pile").evaluate_all("piles => piles.map(pile => pile.ariaLabel)")
        assert sorted(labels) == sorted(expected)

    def assert_ended(self, position):
        """The end screen for `position` is open."""
        expect(self.dialog.get_by_role("heading")).to_have_text(
            "You won!" if position.won else "No moves left"
        )
        expect(self.page.locator("#end-cards-left")).to_have_text(str(position.cards_left))
        expect(self.page.locator("#end-draws")).to_have_text(str(position.draws))

    def assert_playable(self):
        """A move works. It leaves the game as it was."""
        before = self.pile(DRAW).get_attribute("aria-label")
        self.type_keys("d")
        expect(self.pile(DRAW)).not_to_have_attribute("aria-label", before)
        self.type_keys("u")
        expect(self.pile(DRAW)).to_have_attribute("aria-label", before)


def _counted(cards):
    return "1 card" if cards == 1 else f"{cards} cards"

"""Everything that a player needs stays in sight, on small screens and with large text."""

import pytest
from web.browser import expect
from web.game_page import TAKE_BACK
from web.samples import SEED, SOLUTION, START, THROWN

pytestmark = pytest.mark.slow

SCREENS = [(320, 568), (360, 640), (640, 280), (740, 340), (1280, 720)]

# The text of each node that is out of sight, covered, or too small for its own words.
MISFITS = """nodes => nodes.filter((node) => {
  const { left, top, right, bottom } = node.getBoundingClientRect();
  const inSight = left >= 0 && top >= 0 && right <= innerWidth + 0.5 && bottom <= innerHeight + 0.5;
  if (!inSight || !node.matches("button")) return !inSight;
  const isCovered = !node.contains(document.elementFromPoint((left + right) / 2, bottom - 3));
  const words = document.createRange();
  words.selectNodeContents(node.querySelector("span") ? node.firstChild : node);
  const box = words.getBoundingClientRect();
  const spills = box.width > 0 && (box.left < left - 0.5 || box.right > right + 0.5);
  return isCovered || spills;
}).map((node) => node.textContent || node.ariaLabel)"""


def misfits(game):
    in_dialog = "dialog[open] :is(h2, .close, .buttons button):visible"
    selector = in_dialog if game.dialog.count() else ".card, #message, button:visible"
    return game.page.locator(selector).evaluate_all(MISFITS)


def enlarge_text(game, pixels):
    devtools = game.page.context.new_cdp_session(game.page)
    devtools.send("Page.setFontSizes", {"fontSizes": {"standard": pixels}})


@pytest.mark.parametrize(("width", "height", "text"), [(*size, 16) for size in SCREENS] + [(360, 640, 26)])
def test_the_table_and_every_dialog_fit(game, width, height, text):
    game.resize(width, height)
    enlarge_text(game, text)
    game.open("?seed=7").type_keys("d")
    game.open(f"?seed={SEED}").click_moves(SOLUTION[:6])
    game.assert_shows(START.after(SOLUTION[:6]))
    assert misfits(game) == []
    game.press("Dismiss")

    for name in ("New game", "Record", "Share", "How to play"):
        game.press(name)
        game.dialog.locator(".content").evaluate("content => content.scrollTo(0, 1e6)")
        assert misfits(game) == [], name
        game.press("Close")

    game.type_keys(THROWN[6:-1] + "p")
    expect(game.button(TAKE_BACK)).to_be_visible()
    assert misfits(game) == []
    game.type_keys(THROWN[-1])
    expect(game.dialog.get_by_role("button", name=TAKE_BACK)).to_be_visible()
    assert misfits(game) == []
    game.press("Review")
    assert misfits(game) == []


@pytest.mark.parametrize(("width", "height"), SCREENS[1:])
def test_targets_are_large_and_restart_is_far_from_undo(game, width, height):
    game.resize(width, height)
    game.open(f"?seed={SEED}")
    widths = game.page.locator("button:visible").evaluate_all("nodes => nodes.map(node => node.offsetWidth)")
    assert min(widths) >= 44
    restart, undo = (game.button(name).bounding_box() for name in ("Restart", "Undo"))
    assert (
        undo["x"] - restart["x"] - restart["width"] > 44 or undo["y"] - restart["y"] - restart["height"] > 44
    )


@pytest.mark.parametrize("text", [16, 26])
def test_the_records_figures_stand_apart(game, text):
    game.resize(280, 600)
    enlarge_text(game, text)
    game.open(f"?seed={SEED}").type_keys(SOLUTION)
    game.assert_ended(START.after(SOLUTION))
    game.press("Close")
    game.press("Record")
    gaps = game.dialog.locator("tr > * + *").evaluate_all(
        """cells => cells.map((cell) => {
          const [before, own] = [cell.previousElementSibling, cell].map((node) => {
            const words = document.createRange();
            words.selectNodeContents(node);
            return words.getBoundingClientRect();
          });
          return own.left - before.right;
        })"""
    )
    assert min(gaps) > 5
    assert game.dialog.locator(".content").evaluate("node => node.scrollWidth <= node.clientWidth")

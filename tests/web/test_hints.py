"""Hints, "can I win?" and the way back, through the solver's worker."""

from web.browser import expect
from web.samples import losing_line, start_of, winnable_deals

from keys import PYSOL_1
from reference import reference_answer

SEED, SOLUTION = (winnable_deals()[0][field] for field in ("seed", "solution"))
START = start_of(SEED)
MID_GAME = SOLUTION[:28]
TAKE_BACK = "Take me back to my last winnable move"


def last_winnable(moves):
    kept = len(moves)
    while not reference_answer(START.after(moves[:kept])).solutions:
        kept -= 1
    return kept


def test_hints_lead_from_mid_game_to_a_win(game):
    game.open(f"?seed={SEED}").type_keys(MID_GAME)
    position = START.after(MID_GAME)
    hints = 0
    while not position.won:
        game.type_keys("h")
        move = game.page.locator(".hinted").get_attribute("aria-keyshortcuts")
        expect(game.message).to_contain_text("Draw a card" if move == "D" else f"from column {move}")
        game.click_moves(move)
        position = position.after(move)
        hints += 1
    game.assert_ended(position)
    expect(game.page.locator("#end-hints")).to_have_text(str(hints))
    assert len(game.page.workers) == 1


def test_a_winnable_game_is_called_winnable_without_giving_the_move_away(game):
    game.open(f"?seed={SEED}").press("Can I win?")
    expect(game.message).to_have_text("Yes, this game can still be won. Hints know the order of the stock.")
    expect(game.page.locator(".hinted")).to_have_count(0)

    game.press("Hint")
    expect(game.page.locator(".hinted")).to_have_count(1)
    assert game.stored("game")["value"]["hints"] == 1


def test_a_thrown_game_goes_back_to_its_last_winnable_move(game):
    moves = (MID_GAME + losing_line(START.after(MID_GAME)))[:-1]
    kept = last_winnable(moves)
    game.open(f"?seed={SEED}").type_keys(moves + "w")
    expect(game.message).to_contain_text(f"slipped away {len(moves) - kept} move")
    game.press(TAKE_BACK)
    expect(game.message).to_contain_text("The game can be won from here")
    game.assert_shows(START.after(moves[:kept]))


def test_the_loss_screen_offers_the_way_back(game):
    moves = MID_GAME + losing_line(START.after(MID_GAME))
    game.open(f"?seed={SEED}").type_keys(moves)
    game.assert_ended(START.after(moves))
    game.press(TAKE_BACK)
    expect(game.message).to_contain_text("The game can be won from here")
    game.assert_shows(START.after(moves[: last_winnable(moves)]))


def test_an_unwinnable_deal_has_no_way_back(game):
    game.open(f"?cards={PYSOL_1}").type_keys("ddh")
    expect(game.message).to_contain_text("cannot be won, even from the start")
    expect(game.page.get_by_role("button", name=TAKE_BACK)).to_have_count(0)


def test_an_answer_that_comes_after_the_next_move_is_dropped(game):
    game.open(f"?seed={SEED}")
    game.page.evaluate("['hint', 'stock', 'winnable'].forEach(id => document.getElementById(id).click())")
    game.wait_for_answer()
    expect(game.page.locator(".hinted")).to_have_count(0)
    assert game.stored("game")["value"]["hints"] == 1


def test_the_game_goes_on_without_its_solver_and_tries_it_again(game):
    game.page.context.route("**/worker.js", lambda route: route.fulfill(status=404))
    game.open(f"?seed={SEED}").press("Hint")
    expect(game.message).to_contain_text("The solver could not start")
    game.assert_playable()

    game.page.context.unroute("**/worker.js")
    game.press("Hint")
    expect(game.page.locator(".hinted")).to_have_count(1)

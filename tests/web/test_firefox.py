"""A short game, a hint and a reload in Firefox."""

import pytest
from web.firefox import launch_firefox
from web.game_page import INPUT_CLOCK
from web.samples import MID_GAME, SEED, SOLUTION, START


@pytest.mark.slow
def test_a_game_with_a_hint_and_a_reload(url, tmp_path):
    with launch_firefox(tmp_path) as firefox:

        def wait_for_the_table():
            firefox.wait_for("body.ready:not(.dealing)")
            firefox.evaluate(f"(() => {{ {INPUT_CLOCK} now = 1e9; }})()")

        firefox.command("Navigate", url=f"{url}?seed={SEED}")
        wait_for_the_table()
        for move in MID_GAME[:3]:
            firefox.click(f".pile[aria-keyshortcuts='{move}']")
        firefox.type_keys(MID_GAME[3:])
        firefox.click("#hint")
        firefox.wait_for(".hinted")
        assert "Your chance of a win is" in firefox.wait_for("#message")

        firefox.command("Refresh")
        wait_for_the_table()
        assert firefox.wait_for("#cards-left") == str(START.after(MID_GAME).cards_left)
        firefox.type_keys(SOLUTION.removeprefix(MID_GAME))
        assert firefox.wait_for("dialog[open] h2") == "You won!"
        assert firefox.wait_for("#end-hints") == "1"

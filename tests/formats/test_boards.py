import pytest

from golfsolve.errors import InputError
from golfsolve.formats.deals.boards import format_board
from golfsolve.formats.deals.reader import read_entries
from golfsolve.game.cards import DECK
from golfsolve.game.deal import Deal

from keys import DATA, PYSOL_1, PYSOL_2

SAMPLES = DATA / "boards"
FIRST, SECOND = format_board(Deal(PYSOL_1)), format_board(Deal(PYSOL_2))
BAD_SAMPLES = {
    "bad-duplicate-card.txt": "line 3: 4S appears twice and 6S is missing",
    "bad-empty.txt": "line 1: the input is empty",
    "bad-no-talon.txt": "line 1: the board has no `Talon:` line",
    "bad-rounded-seed.csv": "line 2: '2.64646E+19' is not a seed: it looks rounded by a spreadsheet",
    "bad-short-column.txt": "line 3: column 1 has 4 cards, not 5",
    "bad-unknown-card.txt": "line 5: card 1, 'KX', is not a card",
}


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("good-*")), ids=lambda path: path.name)
def test_good_sample(path):
    assert [entry.deal for entry in read_entries(path)] == [Deal(PYSOL_2)]


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("bad-*")), ids=lambda path: path.name)
def test_bad_sample(path):
    with pytest.raises(InputError) as caught:
        list(read_entries(path))
    assert str(caught.value).startswith(f"{path}, {BAD_SAMPLES[path.name]}")


def test_a_written_board_has_pysols_bytes():
    assert SECOND.encode() == (SAMPLES / "good-pysol.txt").read_bytes()


@pytest.mark.parametrize("between", ["", "\n", "\nGame 2\n------\n", "# next\n", "\ufeff"])
def test_many_boards(read, between):
    entries = read(FIRST + between + SECOND)
    assert [(entry.id, entry.deal.cards) for entry in entries] == [("1", PYSOL_1), ("2", PYSOL_2)]


@pytest.mark.parametrize(
    "text",
    [
        SECOND.replace(" ", "\t"),
        SECOND.replace(" ", ",").replace("\n", ",,\n"),
        "".join(f'"{line}"\n' for line in SECOND.splitlines()),
        SECOND.replace("Foundations:", "Foundation :"),
        SECOND.replace("\n", "\n\n"),
        SECOND.replace(" ", ""),
        "Cards\n" + SECOND,
        "[Deal of the day]\n" + SECOND,
        f"```\n{SECOND}```\n",
    ],
)
def test_board_as_typed(read, text):
    assert [entry.deal.cards for entry in read(text)] == [PYSOL_2]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SECOND.replace("Foundations: 2S\n", ""), "line 1: the board has no `Foundations:` line"),
        (SECOND.replace("QD 5C 2D 4S 6S\n", ""), "line 1: the board has 6 columns, not 7"),
        (SECOND.replace("QD 5C 2D 4S 6S", "ruined"), "line 1: the board has 6 columns, not 7"),
        (SECOND + PYSOL_1, "line 1: the board has 8 columns, not 7"),
        (SECOND.replace(" JH", ""), "line 1: the `Talon:` line has 15 cards, not 16"),
        (SECOND.replace(": 2S", ":"), "line 2: the `Foundations:` line has 0 cards, not 1"),
        (SECOND.replace("TC", "3S"), "line 9: 3S appears twice and TC is missing (3S is also on line 1)"),
        (SECOND.split("\n", 2)[2], "line 1: the board has no `Talon:` line"),
    ],
)
def test_bad_board(refusal, text, message):
    assert refusal(text).startswith(f"in, {message}")


@pytest.mark.parametrize("label", ["Foundations: AS\n", ""])
def test_black_hole_is_refused_by_name(refusal, label):
    piles = "".join(" ".join((DECK[:3] + DECK[4:])[start : start + 3]) + "\n" for start in range(0, 51, 3))
    assert refusal(label + piles).endswith("pass `--variant black-hole`" if label else "pass `--variant`")


def test_a_skipped_board_keeps_its_position(read_skipping):
    no_talon = FIRST.split("\n", 1)[1]
    assert read_skipping(FIRST + no_talon + SECOND) == (["1", "3"], ["in, line 10"])

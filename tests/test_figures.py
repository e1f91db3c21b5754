"""The figures in the README and the docs are those in benchmarks/results."""

import pytest

from benchmarks.figures import PAGES, PROJECT, with_figures
from benchmarks.pages import Phrase, Table


@pytest.mark.parametrize("name", PAGES)
def test_the_figures_are_current(name):
    page = (PROJECT / name).read_text(encoding="utf-8")
    assert page == with_figures(name, page), "run python -m benchmarks.figures"


def test_a_stale_figure_is_replaced_and_a_missing_one_is_an_error():
    page = "It wins 1,200 of\n4.5%.\n\n| A | B |\n|---|--:|\n| x | 1 |\n| y | 2 |\n\nEnd.\n"
    assert Phrase("wins {} of {}.", ["7", "9%"]).put_in(page).startswith("It wins 7 of\n9%.\n")
    assert Table("| A |", [["z", "3"]]).put_in(page).endswith("|---|--:|\n| z | 3 |\n\nEnd.\n")
    for figure in (Phrase("loses {}", ["1"]), Table("| C |", [])):
        with pytest.raises(LookupError):
            figure.put_in(page)

import json
from pathlib import Path

import jsonschema
import pytest

import golfsolve
from golfsolve.banks.reading import BANK_NAMES, load_banks

from helpers import run
from keys import DATA

SCHEMA = json.loads((Path(__file__).parents[2] / "docs" / "bank.schema.json").read_text())


def edit(folder, change):
    path = folder / "medium.json"
    document = json.loads(path.read_text())
    change(document)
    path.write_text(json.dumps(document))
    return document


def test_every_shipped_deal_is_proved():
    assert golfsolve.verify_banks(golfsolve.shipped_banks()) == golfsolve.Verification(8000, [])


def test_the_shipped_banks_have_todays_ratings():
    for bank in load_banks(golfsolve.shipped_banks()).values():
        deals = bank.deals()
        assert len(deals) == 2000
        sample = deals[::20]
        assert golfsolve.rate(deal.seed for deal in sample).difficulty.tolist() == [
            deal.difficulty for deal in sample
        ]


def test_the_first_releases_banks_still_open():
    assert golfsolve.verify_banks(DATA / "released" / "banks") == golfsolve.Verification(8, [])


@pytest.mark.parametrize("name", BANK_NAMES)
def test_banks_follow_the_schema(name, built):
    for folder in (golfsolve.shipped_banks(), built, DATA / "released" / "banks"):
        jsonschema.validate(json.loads((folder / f"{name}.json").read_text()), SCHEMA)


@pytest.mark.parametrize(
    ("change", "cause", "breaks_schema"),
    [
        (lambda deal: deal.update(seed=deal["seed"] + 1), "deals other cards", False),
        (lambda deal: deal.update(seed=None), "it has no seed", False),
        (lambda deal: deal.update(seed=2**40), "out of range", False),
        (lambda deal: deal.update(seed=1.5), "is not a seed", True),
        (lambda deal: deal.update(solution=deal["solution"][:-1]), "its solution leaves 1 card", False),
        (lambda deal: deal.update(solution="D" * 40), "allow a draw only when stuck", False),
        (lambda deal: deal.update(solution="12x4"), "not a move string", True),
        (lambda deal: deal.update(cards=deal["cards"][2:]), "52 cards, not 51", True),
        (lambda deal: deal.update(cards=7), "must be text", True),
        (lambda deal: deal.update(difficulty=1), "does not belong in the medium bank", False),
        (lambda deal: deal.update(difficulty="50"), "not a number", True),
        (lambda deal: deal.pop("solution"), "it has no `solution`", True),
    ],
)
def test_a_failing_entry_is_named(change, cause, breaks_schema, banks):
    document = edit(banks, lambda document: change(document["deals"][2]))
    fault, verdict = run("bank", "verify", banks, status=1).stdout.splitlines()
    assert "medium.json, deal 3" in fault
    assert cause in fault
    assert verdict == "Failed: 1 fault in 48 deals."
    assert jsonschema.Draft202012Validator(SCHEMA).is_valid(document) != breaks_schema


def test_repeats_and_mixed_sets_fail(banks):
    easy = json.loads((banks / "easy.json").read_text())
    edit(banks, lambda document: document.update(deals=easy["deals"][:1], dealer="ms"))
    output = run("bank", "verify", banks, status=1).stdout
    assert "the same deal stands at" in output
    assert "its dealer and that of winnable.json differ" in output
    assert "it holds 1 deal, and its recipe says 12" in output


@pytest.mark.parametrize(
    ("header", "cause"),
    [
        ({"format": 2}, "reads only format 1"),
        ({"tier": "hard"}, "its tier is 'hard'"),
        ({"rules": {"ranks": "any"}}, "ranks must be one of"),
        ({"dealer": "dice"}, "the dealer must be one of"),
        ({"deals": []}, "no deals"),
        ({"recipe": None}, "`recipe` object"),
    ],
)
def test_a_file_that_is_no_bank_is_bad_input(header, cause, banks):
    edit(banks, lambda document: document.update(header))
    message = run("bank", "verify", banks, status=2).stderr
    assert "medium.json" in message
    assert cause in message

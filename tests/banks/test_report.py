import base64
import re
import sys
from pathlib import Path

import pytest

import golfsolve.banks.report
from golfsolve.banks.report import page as report

from banks.folders import contents
from helpers import run


@pytest.mark.slow
def test_the_report_is_one_self_contained_page(banks):
    assert run("bank", "report", banks).stdout.strip() == str(banks / "report.html")
    page = (banks / "report.html").read_text()
    sources = re.findall(r'(?:src|href)="([^"]*)"', page)
    assert len(sources) == 3
    for source in sources:
        assert b"<svg" in base64.b64decode(source.removeprefix("data:image/svg+xml;base64,"), validate=True)
    assert "<td>Medium</td><td>12</td>" in page
    assert "simulated" in page


@pytest.mark.slow
def test_the_report_of_a_plan_shows_its_names_and_its_order(tmp_path):
    plan = [{"name": "R&D $5 $6", "size": 3, "ramp": [95, 97]}]
    golfsolve.build_banks(tmp_path, range(200), plan=plan)
    page = golfsolve.report_banks(tmp_path).read_text()
    assert "<td>R&amp;D $5 $6</td><td>3</td>" in page
    assert "<h2>R&amp;D $5 $6, in order</h2>" in page
    plots = [base64.b64decode(source) for source in re.findall(r'base64,([^"]*)"', page)]
    assert [b">R&amp;D $5 $6<" in plot for plot in plots] == [True, False, True, True]


@pytest.mark.slow
def test_the_report_is_drafted_under_a_name_that_no_user_has(banks, monkeypatch):
    drafts, replace = [], Path.replace
    monkeypatch.setattr(
        Path, "replace", lambda draft, path: drafts.append(draft.name) or replace(draft, path)
    )
    (banks / "report.html").write_text(report._PAGE_START)
    before = contents(banks)
    run("bank", "report", banks)
    assert [name.startswith(".") and "golfsolve" in name for name in drafts] == [True]
    assert [name for name, content in contents(banks).items() if content != before.get(name)] == [
        "report.html"
    ]


@pytest.mark.slow
def test_the_report_replaces_neither_a_bank_nor_a_users_own_page(banks):
    (banks / "report.html").write_text("mine")
    before = contents(banks)
    assert "is not an earlier report" in run("bank", "report", banks, status=2).stderr
    assert "is one of the banks" in run("bank", "report", banks, "-o", banks / "easy.json", status=2).stderr
    assert contents(banks) == before


def test_a_missing_extra_names_its_install_command(banks, monkeypatch):
    monkeypatch.delitem(sys.modules, "golfsolve.banks.report.plots", raising=False)
    monkeypatch.delattr(golfsolve.banks.report, "plots", raising=False)
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert 'pip install ".[plot]"' in run("bank", "report", banks, status=2).stderr


@pytest.mark.slow
def test_a_report_of_banks_that_cannot_be_won_is_refused(banks):
    easy = banks / "easy.json"
    unwinnable = golfsolve.deal(1, dealer="pysol").cards
    easy.write_text(re.sub(r'"cards":"\w+"', f'"cards":"{unwinnable}"', easy.read_text(), count=1))
    assert "easy.json, deal 1" in run("bank", "report", banks, status=2).stderr

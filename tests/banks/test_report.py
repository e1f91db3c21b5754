import base64
import re
import sys

import golfsolve.banks

from helpers import run


def test_the_report_is_one_self_contained_page(banks):
    assert run("bank", "report", banks).stdout.strip() == str(banks / "report.html")
    page = (banks / "report.html").read_text()
    sources = re.findall(r'(?:src|href)="([^"]*)"', page)
    assert len(sources) == 3
    for source in sources:
        assert b"<svg" in base64.b64decode(source.removeprefix("data:image/svg+xml;base64,"), validate=True)
    assert "<td>Medium</td><td>12</td>" in page
    assert "simulated" in page


def test_the_report_spares_a_users_own_draft(banks):
    (banks / "report.html.draft").write_text("mine")
    run("bank", "report", banks)
    assert (banks / "report.html.draft").read_text() == "mine"


def test_a_missing_extra_names_its_install_command(banks, monkeypatch):
    monkeypatch.delitem(sys.modules, "golfsolve.banks.plots", raising=False)
    monkeypatch.delattr(golfsolve.banks, "plots", raising=False)
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert 'pip install ".[plot]"' in run("bank", "report", banks, status=2).stderr


def test_a_report_of_banks_that_cannot_be_won_is_refused(banks):
    easy = banks / "easy.json"
    unwinnable = golfsolve.deal(1, dealer="pysol").cards
    easy.write_text(re.sub(r'"cards":"\w+"', f'"cards":"{unwinnable}"', easy.read_text(), count=1))
    assert "easy.json, deal 1" in run("bank", "report", banks, status=2).stderr

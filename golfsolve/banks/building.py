"""Building the four banks: scan, select, solve, write."""

import hashlib
import os
from collections.abc import Iterable
from contextlib import closing, suppress
from dataclasses import asdict, replace
from pathlib import Path

from golfsolve.banks.candidates import Candidate, CandidateFinder
from golfsolve.banks.reading import BANK_NAMES, BankDeal, bank_path
from golfsolve.banks.selection import Selection
from golfsolve.banks.writing import check_destination, format_bank, write_banks
from golfsolve.batch.runner import Runner
from golfsolve.batch.sources import Source, file_source
from golfsolve.batch.work import Job
from golfsolve.errors import InputError
from golfsolve.formats.notation.seeds import format_seed_ranges, parse_seed
from golfsolve.game.deal import Deal
from golfsolve.game.dealers import FROM_FUNCTION, FROM_INPUT, Dealer
from golfsolve.game.position import Position
from golfsolve.game.rules import Rules
from golfsolve.messages import counted, error_at
from golfsolve.progress import progress_bar
from golfsolve.rating.advice import solve_position
from golfsolve.rating.model import BANK_BANDS, RATING_VERSION

_CHUNK_SIZE = 256


def build(
    folder: Path, size: int, source: Source, rules: Rules, excluded: set[str], runner: Runner, progress: bool
) -> int:
    """Fill and write the four banks. Returns how many deals it took to fill them."""
    if size < 1:
        raise InputError(f"a bank's size must be 1 or more, not {size}")
    check_destination(folder)
    source.count()  # A bad row stops the build, even one past the deals that fill the banks.
    selection = Selection(size, excluded)
    scanned = _scan(selection, source, rules, runner, progress)
    selection.top_up()
    if shortfalls := selection.shortfalls():
        short = ", ".join(f"{name} is short by {count:,}" for name, count in shortfalls.items())
        raise InputError(
            f"{counted(scanned, 'deal')} cannot fill banks of {size:,}: {short}. Nothing was written"
        )

    picks = [pick for name in BANK_NAMES for pick in selection.picks[name]]
    dealer, seeds = _provenance(picks, source.dealer)
    recipe = {
        "size": size,
        "seeds": format_seed_ranges(source.ranges) or None,
        "scanned": scanned,
        "excluded": {"deals": len(excluded), "sha256": _digest(sorted(excluded))} if excluded else None,
        "picked_sha256": _digest(pick.cards for pick in picks),
    }
    header = {"rules": asdict(rules), "dealer": dealer, "rating_version": RATING_VERSION}
    contents = {}
    for name in BANK_NAMES:
        deals = [_bank_deal(pick, seeds.get(pick.cards), rules) for pick in selection.picks[name]]
        bands = [band._asdict() for band in BANK_BANDS[name]]
        contents[name] = format_bank(name, {**header, "bands": bands, "recipe": recipe}, deals)
    write_banks(folder, contents)
    return scanned


def excluded_cards(places: Iterable[str | os.PathLike[str]], dealer: Dealer) -> set[str]:
    """The card strings in files of deals, and in folders of banks."""
    files: list[str | os.PathLike[str]] = []
    for place in places:
        files += [bank_path(Path(place), name) for name in BANK_NAMES] if Path(place).is_dir() else [place]
    return {cards for file in files for cards in file_source(file, dealer).card_strings()}


def _scan(selection: Selection, source: Source, rules: Rules, runner: Runner, progress: bool) -> int:
    scanned = 0
    finder = CandidateFinder(Job("rate", source.dealer, rules))
    with (
        progress_bar(progress, "banked", len(BANK_NAMES) * selection.size) as bar,
        closing(runner.map(finder, source.chunks(_CHUNK_SIZE))) as results,
    ):
        for chunk, candidates in results:
            bar.set_postfix_str(f"{scanned:,} scanned", refresh=False)
            for candidate in candidates:
                bar.update(selection.offer(candidate))
                if not selection.shortfalls():
                    return scanned + candidate.offset + 1
            scanned += len(chunk)
    return scanned


def _provenance(picks: list[Candidate], chosen: Dealer) -> tuple[str, dict[str, int]]:
    """The dealer that dealt every pick and the seed of each, or no seeds if there is no such dealer."""
    labels = {chosen.label if pick.item.dealer == FROM_INPUT else pick.item.dealer for pick in picks}
    if len(labels) > 1:
        return FROM_INPUT, {}
    label, seeds = labels.pop(), {}
    for pick in picks:
        with suppress(InputError):
            seed = parse_seed(pick.item.id) if pick.item.seed is None else pick.item.seed
            # An input's word on a seed is checked, since `bank verify` will hold the bank to it.
            dealt_here = pick.item.cards is None or label == FROM_FUNCTION
            if dealt_here or Dealer.from_label(label).deal(seed) == Deal(pick.cards):
                seeds[pick.cards] = seed
    return (label, seeds) if len(seeds) == len(picks) else (FROM_INPUT, {})


def _bank_deal(pick: Candidate, seed: int | None, rules: Rules) -> BankDeal:
    solution = solve_position(Position.start(Deal(pick.cards), replace(rules, draw="stuck")))
    if not solution.winnable:
        place = pick.item.entry.place if pick.item.entry else f"deal {pick.item.id}"
        raise error_at(place, "its rating is wrong: the deal cannot be won under both draw rules")
    name = None if pick.item.id == str(seed) else pick.item.id
    return BankDeal(seed, pick.cards, solution.moves, pick.difficulty, name)


def _digest(card_strings: Iterable[str]) -> str:
    return hashlib.sha256("".join(card_strings).encode()).hexdigest()

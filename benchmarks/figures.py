"""Write the figures of benchmarks/results into the README and the docs. A test fails while they differ.

Run it from the top of the repository: python -m benchmarks.figures
"""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from benchmarks.pages import Phrase, Table
from benchmarks.saved import load
from golfsolve.game.variant_keys import RANK_RULES

PROJECT = Path(__file__).parents[1]
Figures = Iterator[Phrase | Table]

_SEARCH_NAMES = {
    "meet": "Meeting in the middle",
    "meet without probes": "Meeting in the middle, with no probes",
    "sweep": "Lane sweep",
    "sweep and count": "Lane sweep and count",
    "depth-first": "Depth-first search",
    "stuck graph": "Stuck graph",
    "baseline": "The [baseline](benchmarks.md), which prunes nothing",
}
_PEER_TARGETS = {"golf, general kernel": 100, "black-hole": 100, "all-in-a-row": 30}
_START_UPS = {
    "cold_classify": "First `classify`, with compiling",
    "cold_solve_line": "First `solve`, until its line appears",
    "cold_solve": "First `solve`, with its rating",
    "warm_solve": "Warm `solve`, with its rating",
    "numba_floor": "Importing Numba and calling one cached function",
}


def _rules(result: dict[str, Any]) -> list[str]:
    return [f"`{result['ranks']}`", f"`{result['draw']}`"]


def _share(result: dict[str, Any], places: int) -> list[str]:
    low, high = result["interval"]
    return [
        f"{result['deals']:,}",
        f"{result['win_rate']:.{places}%}",
        f"{low:.{places}%} to {high:.{places}%}",
    ]


def _readme() -> Figures:
    speed, banks = load("speed-standard")["comparison"], load("balanced-banks")
    ratios = [f"{speed['ratios'][task]:,.0f}" for task in ("classify", "rate")]
    yield Phrase(
        "decides {} deals a second, {} times", [f"{speed['our_deals_a_second']['classify']:,.0f}", ratios[0]]
    )
    yield Phrase("every measure at {} times", ratios[1:])
    yield Phrase("stock known, {} of deals", [f"{load('win-rates')[0]['win_rate']:.2%}"])
    yield Phrase("perfect play wins about {}", [f"{load('hidden-play')['perfect']['win_rate']:.0%}"])
    yield Phrase("opening take {} seconds", [f"{load('odds-speed')['by_draws'][0]['median']:.1f}"])
    rates = banks["easy"]["beginner_win"], banks["medium"]["regular_win"], banks["hard"]["regular_win"]
    yield Phrase(
        "win {} of their games on Easy, and regulars win {} on Medium and {} on Hard",
        [f"{rate:.0%}" for rate in rates],
    )


def _speed_row(name: str) -> list[str]:
    result = load(f"speed-{name}")
    rival = result["comparison"]
    ratios = [rival["ratios"][task] for task in ("classify", "rate", "solve")]
    return [
        *_rules(result["rules"]),
        rival["kind"].title(),
        f"{rival['deals']:,}",
        f"{rival['deals_a_second']:,.1f}",
        *(f"{ratio:,.{int(ratio < 10)}f}\N{MULTIPLICATION SIGN}" for ratio in ratios),
    ]


def _scaling_row(task: str, batch: dict[str, Any]) -> list[str]:
    one, two = batch["threads"]
    rates = [f"{number:,.0f}" for number in (batch["deals"], one["deals_a_second"], two["deals_a_second"])]
    return [f"`{task}`", *rates, f"{two['scaling']:.2f}\N{MULTIPLICATION SIGN}", f"{two['busy_cores']:.2f}"]


def _cross_check_rows() -> Iterator[list[str]]:
    for result in load("cross-check"):
        ours = [counts for route, counts in result["routes"].items() if route != "peer"]
        names = "Meeting, sweep, depth-first" if result["draw"] == "any" else "Depth-first, stuck graph"
        for who, counts in ((names, ours[0]), ("Those three and the peer", result["routes"].get("peer"))):
            if counts:
                differing = sum(seed < counts["deals"] for seed in result["differing_seeds"])
                yield [
                    *_rules(result),
                    who,
                    f"{counts['deals']:,}",
                    f"{counts['winnable']:,}",
                    f"{differing:,}",
                ]


def _start_up() -> Figures:
    result = load("start-up")
    ratios = result["start_up_ratios"]
    yield Table(
        "| Warm command |",
        (
            [f"`{name}`", *map("{:.1f}\N{MULTIPLICATION SIGN}".format, ratios[name].values())]
            for name in ratios
        ),
    )
    odds = f"The exact odds of {result['openings']} openings, on one core"
    works = {
        "A fresh install's first `rate` and first `solve`": (result["first_run_seconds"], "{:.1f} s"),
        f"{odds}: the median": (result["opening_seconds"], "{:.2f} s"),
        f"{odds}: peak memory": (result["opening_peak_megabytes"], "{:,.0f} MB"),
        **{f"`{task}`, deals a second": (pair, "{:,.0f}") for task, pair in result["deals_a_second"].items()},
    }
    rows = (
        [label, *map(style.format, pair.values()), f"{pair['now'] / pair['earlier']:.2f}"]
        for label, (pair, style) in works.items()
    )
    yield Table("| Work |", rows)
    yield Phrase("whole process, over the seeds 1 to {}", [str(result["deals"])])
    names, seconds = {"golfsolve": "`golfsolve solve`", "peer": "The peer"}, result["one_deal_seconds"]
    yield Table(
        "| Seconds for one deal |",
        ([names[who], *map("{:.2f}".format, seconds[who].values())] for who in names),
    )


def _benchmarks() -> Figures:
    yield from _start_up()
    standard = load("speed-standard")
    names = [*RANK_RULES, "baseline", *(f"{ranks}-stuck" for ranks in RANK_RULES)]
    yield Table("| Ranks | Draw | Rival |", map(_speed_row, names))
    solves = [f"{value:.1f}" for value in standard["single_solve_ms"].values()]
    yield Phrase("takes {} ms on average, {} ms at the median and {} ms at worst", solves)
    yield Table("| Default rules |", (_scaling_row(*batch) for batch in standard["batches"].items()))
    build = standard["bank_build"]
    numbers = [f"{build['size']:,}", f"{build['deals_a_second']:,.0f}", f"{build['times_rate']:.1f}"]
    yield Phrase("For banks of {} deals, `bank build` scans {} deals a second on one core, {} times", numbers)
    playtest = [f"{standard['playtest']['times_rate']:.1f}", f"{standard['playtest']['deals_a_second']:,.0f}"]
    yield Phrase("`playtest` takes {} times as long as `rate`, at {} deals", playtest)
    seconds = standard["start_up_seconds"]
    yield Table("| Whole process |", ([label, f"{seconds[name]:.2f}"] for name, label in _START_UPS.items()))
    dealing = load("dealers")["microseconds_a_deal"]
    yield Table("| Dealer |", ([f"`{name}`", f"{time:.1f}"] for name, time in dealing.items()))
    peaks = load("memory")["peak_megabytes_two_jobs"]
    yield Phrase("| Command | {} seeds | {} seeds |", [f"{int(seeds):,}" for seeds in peaks["rate"]])
    yield Table("| Command |", ([f"`{task}`", *map("{} MB".format, peaks[task].values())] for task in peaks))
    yield Table("| Ranks | Draw | Searches |", _cross_check_rows())
    rows = (
        [*_rules(rate), *_share(rate, 2), f"`{rate['command'].split(' |')[0]}`"] for rate in load("win-rates")
    )
    yield Table("| Ranks | Draw | Deals |", rows)
    yield from _named_games()


def _named_speed_row(game: dict[str, Any]) -> list[str]:
    times = [_three_digits(ms) for ms in game["verdict_ms"].values()]
    ratio = f"{game['times_classic']:.1f}\N{MULTIPLICATION SIGN}"
    return [_game(game), *times, ratio, _three_digits(game["rate"]["ms"]), f"{game['rate']['deals']:,}"]


def _against_peer_row(game: dict[str, Any]) -> list[str]:
    peer, target = game["peer"], _PEER_TARGETS[game["game"]]
    ratios = [f"{ratio:,.0f}\N{MULTIPLICATION SIGN}" for ratio in (peer["ratio"], target)]
    return [_game(game), _three_digits(peer["ms"]), _three_digits(peer["our_ms"]), *ratios]


def _named_win_row(game: dict[str, Any]) -> list[str]:
    theirs = ["", ""]
    if rate := game.get("published"):
        source = f"{100 * rate['win_rate']:.4g}% of {rate['deals']:,} ({rate['by']})"
        theirs = [source, f"{abs(rate['standard_errors']):.1f}"]
    return [_game(game), *_share(game, 2), *theirs]


def _game(game: dict[str, Any]) -> str:
    name, comma, note = game["game"].partition(",")
    return f"`{name}`{comma}{note}"


def _three_digits(number: float) -> str:
    return f"{float(f'{number:.3g}'):,g}"


def _named_games() -> Figures:
    games, win_rates = load("speed-named")["games"], load("variant-win-rates")
    yield Phrase("`pysol` seeds 1 to {}, in", [f"{games[0]['deals']:,}"])
    yield Table("| Game | Verdict |", map(_named_speed_row, games))
    yield Phrase("decides the first {} of", [f"{games[0]['peer']['deals']:,}"])
    yield Table(
        "| Game | The peer |", (_against_peer_row(game) for game in games if game["game"] in _PEER_TARGETS)
    )
    yield Table("| Game | Deals |", map(_named_win_row, win_rates))
    peers = [game["peer"] for game in win_rates if "peer" in game]
    yield Phrase("decided the first {} deals", [f"{min(peer['deals'] for peer in peers):,}"])
    yield Phrase("and {} verdicts differ", [str(sum(len(peer["differing_seeds"]) for peer in peers))])


def _algorithms() -> Figures:
    searches = load("searches")
    yield Phrase("seeds 1 to {},", [f"{searches['deals']:,}"])
    rows = (
        [
            f"`{row['draw']}`",
            row["question"].capitalize(),
            _SEARCH_NAMES[row["search"]],
            f"{row['standard']:,}",
            f"{row['wrap']:,}",
        ]
        for row in searches["microseconds_a_deal"]
    )
    yield Table("| `--draw` | Question |", rows)


def _errors(result: dict[str, Any]) -> list[str]:
    names = ("mean_exact", "bias", "mean_error", "error_95", "mean_loss")
    return [str(result["positions"]), *(f"{100 * result[name]:z.1f}" for name in names)]


def _comparison_row(compared: dict[str, Any]) -> list[str]:
    names = ("states", "baseline_seconds", "seconds")
    states, theirs, ours = (sum(position[name] for position in compared["positions"]) for name in names)
    ratio = f"{compared['ratio']:.0f}\N{MULTIPLICATION SIGN}"
    return [str(compared["draws"]), f"{states / 1e6:,.0f} million", f"{theirs:.1f}", f"{ours:.2f}", ratio]


def _odds() -> Figures:
    play, speed = load("hidden-play"), load("odds-speed")
    perfect = play["perfect"]
    rows = [
        ["Any win, with the [stock known](benchmarks.md#win-rates)", *_share(load("win-rates")[0], 2)],
        ["Perfect play, stock hidden", *_share(perfect, 1)],
        ["The expert, stock hidden", *_share(play["expert"], 1)],
    ]
    yield Table("| Player |", rows)
    yield Phrase("in {} ms of processor time", [f"{play['expert']['mean_ms']:.0f}"])
    yield Phrase(
        "sample is {} ± {}", [f"{perfect['plain_mean']:.1%}", f"{100 * perfect['plain_margin']:.1f}"]
    )
    yield Phrase("expert's games on the seeds 1 to {}", [str(speed["deals"])])
    stages = (
        [
            str(stage["draws"]),
            f"{stage['median']:.3f}",
            f"{stage['worst']:.3f}",
            f"{stage['peak_megabytes']:,.0f} MB",
        ]
        for stage in speed["by_draws"]
    )
    yield Table("| Cards drawn | Median", stages)
    yield Phrase("an opening {} times as fast", [f"{speed['two_core_scaling']:.1f}"])
    yield Table("| Cards drawn | The baseline", map(_comparison_row, speed["comparisons"]))
    by_draws = play["estimates_by_draws"]
    yield Table("| Cards drawn | Positions |", ([draws, *_errors(by_draws[draws])] for draws in by_draws))
    yield Table(
        "| Ranks | Draw |", ([*_rules(result), *_errors(result)] for result in play["estimates_by_rules"])
    )


def _difficulty() -> Figures:
    judged, play = load("difficulty"), load("hidden-play")
    players = ("planner_win", "longest_run_win", "casual_win")
    targets = {"easy": "75% or more", "medium": "30% to 60%", "hard": "5% to 20%", "winnable": "35% or more"}

    def row(label: str, rates: dict[str, float], target: str, strong: dict[str, Any]) -> list[str]:
        others = [f"{rate:.1%}" for rate in (*map(rates.__getitem__, players), strong["expert"]["win_rate"])]
        perfect = strong["perfect"]
        wins = f"{round(perfect['win_rate'] * perfect['deals'])} of {perfect['deals']}"
        return [
            label,
            f"{rates['judge']:.1%}",
            target,
            *others,
            wins if target else f"{perfect['win_rate']:.1%}",
        ]

    rows = [row(name.title(), judged["banks"][name], targets[name], play["banks"][name]) for name in targets]
    yield Table("| Games won on |", [*rows, row("Random deals", judged["win_rate"], "", play)])
    yield Phrase("seeds, {} can be won under both", [f"{judged['sample']['winnable_under_both_rules']:,}"])
    spearman = judged["spearman_with_judge_loss"]
    labels = {name: f"`{name}`" for name in (*players, "solutions", "branching")}
    labels = {"difficulty": "`difficulty` (target: 0.80 or more)", **labels}
    yield Table("| Measure |", ([label, f"{spearman[name]:.2f}"] for name, label in labels.items()))
    ranking = play["difficulty"]
    yield Phrase("expert's loss is {},", [f"{ranking['spearman']:.2f}"])
    yield Phrase("that it wins {} of the time", [f"{ranking['lost_is_rated_harder']:.0%}"])
    rates = [*ranking["win_rate_by_tier"].values(), ranking["share_of_wins_that_need_a_pass"]]
    yield Phrase(
        "wins {} of `easy` deals, {} of `medium`, {} of `hard` and {} of `expert`, and {} of its wins",
        [f"{rate:.0%}" for rate in rates],
    )


def _playtesting() -> Figures:
    result = load("playtest")
    agreement, easy, random = result["agreement"], result["easy"], result["random"]
    yield Phrase("On {} random deals of each", [f"{random['deals']:,}"])
    games = random["games"].items()
    yield Table("| Game |", ([f"`{name}`", *map("{:.1%}".format, rates.values())] for name, rates in games))
    yield Phrase("played {} deals that can be won", [f"{agreement['bankable']:,}"])
    others = {
        "beginner": ("Eight beginners", "0.88"),
        "regular": ("Eight regulars", "0.88"),
        "skilled": ("Eight skilled players", "0.88"),
        "network": ("Another self-taught network", "0.70"),
        "judge": ("The judge", ""),
        "strong": ("One strong player with rules of thumb", ""),
    }

    def row(name: str) -> list[str]:
        (label, target), found = others[name], agreement["others"][name]
        rates = f"{found['their_win_rate']:.1%}", f"`{found['column']}`", f"{found['win_rate']:.1%}"
        return [label, *rates, f"{found['spearman']:.2f}", target, f"{found['spearman_of_difficulty']:.2f}"]

    yield Table("| Other players |", map(row, others))
    yield Phrase("On {} deals with a", [f"{easy['deals']:,}"])
    rates = [f"{easy[name]:.0%}" for name in ("win_rate", "their_win_rate")]
    yield Phrase("its mean is {}, and the other beginners win {}", rates)


def _banks() -> Figures:
    banks = load("balanced-banks")
    beaten = sum(bank["par_can_be_beaten"] for bank in banks.values()) / len(banks)
    yield Phrase("in {} seconds on the two cores", [str(load("balanced-build")["seconds"])])
    yield Phrase("can beat `par` on {} of", [f"{beaten:.0%}"])

    def row(name: str, bank: dict[str, float]) -> list[str]:
        rates = [f"{bank[f'{skill}_win']:.0%}" for skill in ("beginner", "regular", "skilled")]
        if "still_in_range" not in bank:
            return [name.title(), *rates, "", ""]
        return [name.title(), *rates, f"{bank['still_in_range']:.2%}", f"{bank['mean_change']:+.4f}"]

    yield Table(
        "| Bank | Beginners", (row(name, banks[name]) for name in ("easy", "medium", "hard", "winnable"))
    )


def _designing() -> Figures:
    tuning = load("tuning")
    yield Phrase("Tuning {} random", [str(tuning["tuned"]["deals"])])
    yield Phrase(
        "for {} of them, with a median of {} swaps and at most {}",
        [f"{tuning['met']:.1%}", f"{tuning['median_swaps']:g}", str(tuning["most_swaps"])],
    )
    speed = load("tuning-speed")
    yield Phrase(
        "median deal takes {} seconds, and the slowest of {} takes {}",
        [f"{speed['median_seconds']:.2f}", str(speed["deals"]), f"{speed['worst_seconds']:.2f}"],
    )

    def row(label: str, group: dict[str, float]) -> list[str]:
        spread = f"{group['others_low']:.0%} to {group['others_high']:.0%}"
        return [label, str(group["deals"]), f"{group['crowd']:.0%}", f"{group['others']:.0%}", spread]

    found = f"Those of {tuning['scanned']:,} seeds that meet the target untuned"
    labels = {"before": "Before tuning", "tuned": "Tuned", "found": found}
    yield Table("| Deals | Count |", (row(label, tuning[name]) for name, label in labels.items()))


PAGES: dict[str, Callable[[], Figures]] = {
    "README.md": _readme,
    "docs/algorithms.md": _algorithms,
    "docs/banks.md": _banks,
    "docs/benchmarks.md": _benchmarks,
    "docs/designing.md": _designing,
    "docs/difficulty.md": _difficulty,
    "docs/odds.md": _odds,
    "docs/playtesting.md": _playtesting,
}


def with_figures(name: str, page: str) -> str:
    """The text of the page `name`, with each figure as the results have it."""
    for figure in PAGES[name]():
        page = figure.put_in(page)
    return page


if __name__ == "__main__":
    for page_name in PAGES:
        path = PROJECT / page_name
        path.write_text(with_figures(page_name, path.read_text(encoding="utf-8")), encoding="utf-8")

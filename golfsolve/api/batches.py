"""The functions that write a batch's results to a file."""

import os
from collections.abc import Iterable
from typing import Literal

from golfsolve.arguments import as_path
from golfsolve.batch.dealing import DealerLike
from golfsolve.batch.runner import Runner
from golfsolve.batch.sources import DealLike, source_of
from golfsolve.errors import InputError
from golfsolve.game.players import DEFAULT_GAMES, DEFAULT_SKILL, Strategy
from golfsolve.game.rules import DEFAULT_RULES, Rules, require_rules


def write_results(
    command: Literal["classify", "rate", "playtest", "simulate"],
    deals: Iterable[DealLike],
    path: str | os.PathLike[str],
    *,
    dealer: DealerLike = "mulberry32",
    rules: Rules = DEFAULT_RULES,
    format: Literal["csv", "jsonl", "parquet"] = "csv",
    resume: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = False,
    player: str | Strategy | None = None,
    player_seed: int = 0,
    memory: float | None = None,
    games: int = DEFAULT_GAMES,
) -> None:
    """Write the file that the command writes, in constant memory. `resume` goes on with an unfinished one.

    `player` and `player_seed` are for `simulate` and `playtest`, and `games` is for `playtest`.
    """
    from golfsolve.batch.games import GameJob, chosen_player, game_runner
    from golfsolve.batch.output import Run
    from golfsolve.batch.playtests import PlaytestJob
    from golfsolve.batch.strategy_digest import keeping_its_digest
    from golfsolve.batch.work import Job, RowJob

    if not isinstance(command, str) or command not in ("classify", "rate", "playtest", "simulate"):
        raise InputError(f"the command must be classify or rate, or playtest or simulate, not {command!r}")
    source, runner = source_of(deals, dealer, require_rules(rules).variant), Runner(jobs, scheduler)
    job: RowJob
    if command == "simulate":
        player = chosen_player(player, rules)
        job = GameJob(player, player_seed, source.dealer, rules, runner, memory)
        runner = game_runner(player, runner)
    elif command == "playtest":
        skill = DEFAULT_SKILL if player is None else str(player)
        job = PlaytestJob(games, skill, player_seed, source.dealer, rules)
    else:
        job = Job(command, source.dealer, rules, memory)
    with keeping_its_digest(player):
        Run(source, job, runner, progress, format).to_file(as_path(path, "the path"), resume)

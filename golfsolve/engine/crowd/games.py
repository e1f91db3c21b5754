"""Games by a crowd of simulated players. Boards must be openings.

All the arithmetic is in whole numbers, so every processor plays the same games. The first n games of a deal
are the same however many more are asked for.
"""

from typing import NamedTuple

import numpy as np

from golfsolve.engine.crowd.chance import deal_keys, random_below, start_generator
from golfsolve.engine.crowd.choice import Plan, choose_plan
from golfsolve.engine.crowd.skills import TRAITS, Player
from golfsolve.engine.crowd.table import (
    PLACE_BITS,
    PLACES,
    Setup,
    Table,
    copy_game,
    draw_card,
    face_down_places,
    face_up_ranks,
    lay_out,
    play_card,
    playable_at,
    setup_of,
    thread_tables,
    turn_up,
)
from golfsolve.engine.runtime.arrays import Array
from golfsolve.engine.runtime.compile import Kernel, step
from golfsolve.engine.runtime.intrinsics import count_bits
from golfsolve.engine.runtime.pointers import Pointer, advanced, pointer
from golfsolve.game.position import DRAW
from golfsolve.game.rules import Rules

CLOSE_WIN = 2  # The most cards left in the stock.
NEAR_MISS = 3  # The most cards left in the tableau.

DRAWN, ENDED = PLACES, PLACES + 1  # In a row of moves, beside the places that are played.
_GAMES_A_CALL = 1 << 14  # Ctrl-C does not reach compiled code.
_TRAIT_COUNT = len(Player._fields)


class Tally(NamedTuple):
    """Sums over each deal's games."""

    wins: Array
    close_wins: Array
    near_misses: Array
    streaks: Array  # Of each game's longest run.


def tally_games(boards: Array, rules: Rules, skill: str, games: int, seed: int = 0) -> Tally:
    """How `games` games by players of `skill` go on each board."""
    return _run(boards, rules, skill, games, seed, np.empty((0, 0, 0), np.uint8))


def game_moves(boards: Array, rules: Rules, skill: str, games: int, seed: int = 0) -> Array:
    """Those same games, as [board, game, move]: a place from 0, or DRAWN. ENDED fills the rest of a row."""
    moves = np.full((len(boards), games, boards.shape[1]), ENDED, np.uint8)
    _run(boards, rules, skill, games, seed, moves)
    return moves


def game_lines(boards: Array, rules: Rules, skill: str, games: int, seed: int = 0) -> list[list[str]]:
    """Those same games, as a list of move strings for each board."""
    variant = rules.variant
    names = {place: variant.move_at(place) for place in range(variant.tableau_size)} | {DRAWN: DRAW}
    return [
        [variant.join_moves([names[move] for move in game if move != ENDED]) for game in deal.tolist()]
        for deal in game_moves(boards, rules, skill, games, seed)
    ]


def _run(boards: Array, rules: Rules, skill: str, games: int, seed: int, moves: Array) -> Tally:
    boards, traits = np.ascontiguousarray(boards), np.array(TRAITS[skill], np.int64)
    keys = deal_keys(face_up_ranks(boards, rules), seed, skill)
    tally = Tally._make(np.zeros((len(Tally._fields), len(boards)), np.int64))
    spare = _Spare(
        np.zeros(1, np.uint64), np.zeros(_TRAIT_COUNT, np.int64), np.zeros(boards.shape[1], np.uint8)
    )
    for first in range(0, len(boards) * games, _GAMES_A_CALL):
        stop = min(first + _GAMES_A_CALL, len(boards) * games)
        _play(
            boards, keys, traits, games, first, stop, setup_of(rules), *thread_tables(), spare, tally, moves
        )
    return tally


class _Spare(NamedTuple):
    state: Array  # Of the random numbers.
    traits: Array
    line: Array  # Takes the moves that no caller wants.


@step
def _new_player(ranges: Pointer, traits: Pointer, state: Pointer) -> Player:
    for trait in range(_TRAIT_COUNT):
        lowest, highest = ranges[trait], ranges[_TRAIT_COUNT + trait]
        traits[trait] = max(lowest + random_below(state, highest - lowest + 1), 0)
    return Player(
        traits[0],
        traits[1],
        traits[2],
        traits[3],
        traits[4],
        traits[5],
        traits[6],
        traits[7],
        traits[8],
        traits[9],
    )


@step
def _play_game(
    setup: Setup, table: Table, board: Pointer, player: Player, state: Pointer, line: Pointer
) -> tuple[int, int]:
    """Play on from node 0 until no move is left. Returns the cards left in the stock, and the longest run."""
    stock, plan = setup.stock_size, Plan(0, 0, False)
    made = run = longest = 0
    while table.remaining[0]:
        if plan.length == 0 and not plan.then_draw and playable_at(table, 0):
            plan = choose_plan(setup, table, player, stock, state)
        if plan.length:
            place, covered = plan.path & PLACES - 1, face_down_places(setup, table)
            play_card(setup, table, 0, place, 0)
            plan = Plan(plan.path >> PLACE_BITS, plan.length - 1, plan.then_draw)
            if table.exposed[0] & covered:
                turn_up(setup, table, board, table.exposed[0] & covered)
                plan = Plan(0, 0, False)
            line[made], run = place, run + 1
        elif stock:
            stock, plan = stock - 1, Plan(0, 0, False)
            draw_card(setup, table, board, setup.stock_size - stock)
            line[made], run = DRAWN, 0
        else:
            break
        made, longest = made + 1, max(longest, run)
    return stock, longest


@Kernel
def _play(
    boards: Array,
    keys: Array,
    ranges: Array,
    games: int,
    first: int,
    stop: int,
    setup_arrays: Setup,
    opening_arrays: Table,
    table_arrays: Table,
    spare: _Spare,
    tally: Tally,
    moves: Array,
) -> None:
    """Play the games from `first` to `stop`, counted through the boards in turn."""
    setup, opening, table = pointer(setup_arrays), pointer(opening_arrays), pointer(table_arrays)
    state, traits, spare_line = pointer(spare)
    for index in range(first, stop):
        deal, game = divmod(index, games)
        board = pointer(boards[deal])
        line = advanced(pointer(moves), index * boards.shape[1]) if len(moves) else spare_line
        start_generator(state, keys[deal], game)
        if game == 0 or index == first:
            lay_out(setup, opening, board)
        copy_game(opening, table)
        stock, longest = _play_game(
            setup, table, board, _new_player(pointer(ranges), traits, state), state, line
        )
        left = count_bits(table.remaining[0])
        tally.wins[deal] += left == 0
        tally.close_wins[deal] += left == 0 and stock <= CLOSE_WIN
        tally.near_misses[deal] += 0 < left <= NEAR_MISS
        tally.streaks[deal] += longest

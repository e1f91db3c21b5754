"""Where simulated games throw the win away.

A lost position stays lost. So each lost game of a winnable deal has one losing move, which bisection finds.
All the games are bisected together, and a position that several of them reach is solved once.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from golfsolve.engine.board import NO_RANK, boards_of
from golfsolve.engine.crowd.games import DRAWN, ENDED, game_moves
from golfsolve.engine.runtime.arrays import Array
from golfsolve.engine.solver import classify_boards
from golfsolve.game.position import DRAW, Position


class State(NamedTuple):
    """A position of one deal. Lines that play the same cards in another order reach the same state."""

    played: int  # A mask of the tableau's places.
    draws: int
    foundation_rank: int


class Game(NamedTuple):
    """A simulated game."""

    moves: tuple[str, ...]
    states: list[State]  # Before each move, and at the end.
    won: bool


class Mistake(NamedTuple):
    """The move that loses a game, and what led to it."""

    played: tuple[str, ...]
    state: State
    move: str


def play_games(start: Position, skills: Sequence[str], games: int) -> list[Game]:
    """The games that `playtest` plays on the deal of a starting position."""
    boards, variant = boards_of([start]), start.rules.variant
    ranks, size = boards[0].tolist(), variant.tableau_size
    names = {place: variant.move_at(place) for place in range(size)} | {DRAWN: DRAW}

    def replay(row: list[int]) -> Game:
        moves, states = [move for move in row if move != ENDED], [State(0, 0, ranks[size])]
        for move in moves:
            played, draws, _ = states[-1]
            if move == DRAWN:
                states.append(State(played, draws + 1, ranks[size + draws + 1]))
            else:
                states.append(State(played | 1 << move, draws, ranks[move]))
        return Game(tuple(names[move] for move in moves), states, states[-1].played.bit_count() == size)

    return [
        replay(row) for skill in skills for row in game_moves(boards, start.rules, skill, games)[0].tolist()
    ]


def find_mistakes(start: Position, games: list[Game], memory: float | None) -> list[Mistake]:
    """The losing move of each lost game. The deal must be winnable."""
    opening, lost = boards_of([start])[0], [game for game in games if not game.won]
    can_win = {state: True for game in games if game.won for state in game.states}
    can_win |= {games[0].states[0]: True} | {game.states[-1]: False for game in lost}
    while True:
        bounds = [_bounds(game.states, can_win) for game in lost]
        middles = dict.fromkeys(
            game.states[(low + high) // 2]
            for game, (low, high) in zip(lost, bounds, strict=True)
            if high - low > 1
        )
        if not middles:
            return [
                Mistake(game.moves[:low], game.states[low], game.moves[low])
                for game, (low, _) in zip(lost, bounds, strict=True)
            ]
        boards = np.array([_board_of(state, opening, start.cards_left) for state in middles])
        can_win |= zip(middles, classify_boards(boards, start.rules, memory).tolist(), strict=True)


def _bounds(states: list[State], can_win: dict[State, bool]) -> tuple[int, int]:
    """Of the last state that is known to be winnable, and the first that is known to be lost."""
    verdicts = list(map(can_win.get, states))
    return len(states) - 1 - verdicts[::-1].index(True), verdicts.index(False)


def _board_of(state: State, opening: Array, tableau_size: int) -> list[int]:
    ranks = opening.tolist()
    tableau = [NO_RANK if state.played >> place & 1 else ranks[place] for place in range(tableau_size)]
    return [
        *tableau,
        state.foundation_rank,
        *ranks[tableau_size + 1 + state.draws :],
        *[NO_RANK] * state.draws,
    ]

"""How a simulated player chooses: it lists the runs that it can see, and takes the best by its score."""

from typing import NamedTuple

from golfsolve.engine.board import NO_RANK, RANK_LANES
from golfsolve.engine.crowd.chance import random_below
from golfsolve.engine.crowd.skills import NEVER_PASSES, SLIP_SCALE, Player
from golfsolve.engine.crowd.table import (
    PLACE_BITS,
    QUARTERS,
    SETS,
    Setup,
    Table,
    face_down_places,
    play_card,
    playable_at,
    stock_supply,
)
from golfsolve.engine.runtime.compile import step
from golfsolve.engine.runtime.intrinsics import count_bits, lowest_bit
from golfsolve.engine.runtime.pointers import Pointer, load
from golfsolve.engine.runtime.vectors import (
    Vector,
    add,
    filled_like,
    greatest,
    least,
    only_where,
    subtract,
    times,
    total,
)

_CARD = 100
_CARD_IN_THE_LAST_RUN = 1 << 16  # With no stock left, the run must go on, whatever else it costs.
_WIN = 1 << 22
_SPARES = 3  # A player who counts wants this many spare neighbours for each set of ranks.
_STRANDED = 30  # A card with no neighbour left to go on weighs as much as this many missing spares.
_SHARE_BITS = 10


class Plan(NamedTuple):
    """The plays that a player has settled on."""

    path: int
    length: int
    then_draw: bool


@step
def _list_runs(setup: Setup, table: Table, player: Player, card_points: int) -> tuple[int, int]:
    """Fill in the nodes, breadth first. Returns the first that was not looked past, and their number."""
    table.paths[0] = table.lengths[0] = table.points[0] = 0
    horizon, size = 0, 1
    for length in range(player.lookahead):
        if horizon == size or size >= player.attention:
            break
        first, horizon = horizon, size
        for node in range(first, horizon):
            playable = playable_at(table, node)
            while playable:
                place = lowest_bit(playable)
                playable ^= 1 << place
                play_card(setup, table, node, place, size)
                points = card_points + player.digging * setup.layers[place]
                points += player.end_ranks * setup.neighbours_lacking[table.tops[size]]
                table.points[size] = table.points[node] + points
                table.paths[size] = table.paths[node] | place << PLACE_BITS * length
                table.lengths[size] = length + 1
                size += 1
    return horizon, size


@step
def _shortfall(slack: Vector, level: int) -> Vector:
    return greatest(subtract(filled_like(slack, level), slack), filled_like(slack, 0))


@step
def _scarcity(slack: Vector, demand: Vector) -> int:
    """How short of neighbours the sets are, in QUARTERS. A set with no card left needs none."""
    lacking = least(_shortfall(slack, _SPARES * QUARTERS), times(demand, _SPARES))
    return int(total(add(lacking, times(_shortfall(slack, 0), _STRANDED))))


@step
def _best_plan(
    setup: Setup, table: Table, player: Player, stock: int, reluctance: int, state: Pointer
) -> Plan:
    horizon, size = _list_runs(setup, table, player, _CARD if stock else _CARD_IN_THE_LAST_RUN)
    unseen = load(table.unseen, 0, RANK_LANES)
    slack = stock_supply(table, stock, total(unseen))
    # A player who does not count expects every rank alike.
    expected = unseen if player.counting and stock else load(setup.deck, 0, RANK_LANES)
    draw_points = (player.next_draw << _SHARE_BITS) // total(expected)
    covered = face_down_places(setup, table)
    counting = 0 if covered else player.counting

    best, best_score = 0, -2 * NEVER_PASSES
    for node in range(size):
        exposed = table.exposed[node]
        score = table.points[node] + random_below(state, player.noise) + _WIN * (exposed == 0)
        score += player.open_cards * (count_bits(exposed) + count_bits(exposed & covered))
        score += (
            draw_points * total(only_where(expected, load(table.takers, node, RANK_LANES))) >> _SHARE_BITS
        )
        score -= reluctance * ((node < horizon) & (playable_at(table, node) != 0))
        if counting:
            # A draw buries the foundation's card. With no draw to come, it is still to be played on.
            top = load(setup.supply, NO_RANK if stock else table.tops[node], SETS)
            whole = add(add(slack, top), load(table.slacks, node, SETS))
            score -= counting * _scarcity(whole, load(table.demands, node, SETS)) // QUARTERS
        if score > best_score:
            best, best_score = node, score

    # Of a run whose end it has not seen, it plays the first half and looks again.
    length = table.lengths[best]
    return Plan(table.paths[best], length if best < horizon else (length + 1) // 2, best < horizon)


@step
def choose_plan(setup: Setup, table: Table, player: Player, stock: int, state: Pointer) -> Plan:
    """What the player does next, with `stock` cards left to draw. Some card must be playable."""
    playable = playable_at(table, 0)
    plays = count_bits(playable)
    may_pass = setup.draw_any and stock > 0 and face_down_places(setup, table) == 0
    reluctance = player.reluctance if may_pass else NEVER_PASSES
    if plays == 1 and reluctance == NEVER_PASSES:
        return Plan(lowest_bit(playable), 1, False)
    if random_below(state, SLIP_SCALE) >= player.slips:
        return _best_plan(setup, table, player, stock, reluctance, state)
    for _ in range(random_below(state, plays)):
        playable ^= 1 << lowest_bit(playable)
    return Plan(lowest_bit(playable), 1, False)

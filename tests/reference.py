"""The plain reference solver: every legal move, memoised, with no pruning. Slow and obviously right."""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

from golfsolve.game.cards import rank_of


class Answer(NamedTuple):
    min_cards_left: int
    min_draws: int | None
    solutions: int
    casual_win: Fraction


def reference_answer(position):
    """The exact measures from `position` on. `min_draws` counts only the draws still to come."""
    rules = position.rules
    columns = [[rank_of(card) for card in column] for column in position.deal.columns]
    stock = [rank_of(card) for card in position.deal.stock]

    def plays(heights, draws, top):
        return [
            ((*heights[:index], height - 1, *heights[index + 1 :]), draws, columns[index][height - 1])
            for index, height in enumerate(heights)
            if height and rules.plays_on(columns[index][height - 1], top)
        ]

    def draw(heights, draws):
        return [(heights, draws + 1, stock[draws])] if draws < len(stock) else []

    @cache
    def search(heights, draws, top):
        if not any(heights):
            return 0, draws, 1
        following = plays(heights, draws, top)
        if rules.draw == "any" or not following:
            following += draw(heights, draws)
        answers = [search(*state) for state in following]
        return (
            min((left for left, _, _ in answers), default=sum(heights)),
            min((used for _, used, count in answers if count), default=None),
            sum(count for _, _, count in answers),
        )

    @cache
    def casual(heights, draws, top):
        if not any(heights):
            return Fraction(1)
        following = plays(heights, draws, top) or draw(heights, draws)
        return sum((casual(*state) / len(following) for state in following), Fraction(0))

    start = position.heights, position.draws, rank_of(position.foundation)
    left, draws, solutions = search(*start)
    return Answer(left, draws - position.draws if solutions else None, solutions, casual(*start))


def reference_odds(position):
    """The best chance of a win after each legal move, with the stock hidden, in exact fractions."""
    rules = position.rules
    columns = [[rank_of(card) for card in column] for column in position.deal.columns]

    def choices(heights, top, unseen):
        plays = {
            str(index + 1): best((*heights[:index], height - 1, *heights[index + 1 :]), rank, unseen)
            for index, height in enumerate(heights)
            if height and rules.plays_on(rank := columns[index][height - 1], top)
        }
        may_draw = unseen and any(heights) and (rules.draw == "any" or not plays)
        return {**plays, "D": by_drawing(heights, unseen)} if may_draw else plays

    @cache
    def best(heights, top, unseen):
        return max(choices(heights, top, unseen).values(), default=Fraction(not any(heights)))

    @cache
    def by_drawing(heights, unseen):
        draws = (best(heights, rank, unseen[:at] + unseen[at + 1 :]) for at, rank in enumerate(unseen))
        return sum(draws) / len(unseen)

    unseen = tuple(sorted(map(rank_of, position.deal.stock[position.draws :])))
    return choices(position.heights, rank_of(position.foundation), unseen)

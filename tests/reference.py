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
    branching: Fraction


def reference_answer(position):
    """The exact measures from `position` on, in any variant. `min_draws` counts only the draws to come."""
    rules, variant = position.rules, position.deal.variant
    ranks = [rank_of(card) for card in position.deal.deck]
    stock = ranks[variant.stock_start :]

    @cache
    def exposed(places):
        return [place for place in places if places.isdisjoint(variant.covers[place])]

    def plays(places, draws, top):
        return [
            (places - {place}, draws, ranks[place])
            for place in exposed(places)
            if rules.plays_on(ranks[place], top)
        ]

    def draw(places, draws):
        return [(places, draws + 1, stock[draws])] if draws < len(stock) else []

    @cache
    def search(places, draws, top):
        if not places:
            return 0, draws, 1
        following = plays(places, draws, top)
        if rules.draw == "any" or not following:
            following += draw(places, draws)
        answers = [search(*state) for state in following]
        return (
            min((left for left, _, _ in answers), default=len(places)),
            min((used for _, used, count in answers if count), default=None),
            sum(count for _, _, count in answers),
        )

    @cache
    def casual(places, draws, top):
        """What the casual player expects: wins, turns with a play, and plays to choose from at them."""
        choices = plays(places, draws, top)
        following = (choices or draw(places, draws)) if places else []
        totals = [Fraction(not places), Fraction(bool(choices)), Fraction(len(choices))]
        for state in following:
            totals = [own + later / len(following) for own, later in zip(totals, casual(*state), strict=True)]
        return totals

    start = frozenset(position.places), position.draws, rank_of(position.foundation)
    left, draws, solutions = search(*start)
    wins, turns, choices = casual(*start)
    return Answer(
        left, draws - position.draws if solutions else None, solutions, wins, choices / (turns or 1)
    )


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

"""A bank plan from a calibration's limits."""

import json
from itertools import pairwise

from golfsolve.game.rules import DEFAULT_RULES, Rules
from golfsolve.game.variant_files import VARIANT_NAMES, named_variant

_RARELY_EASIER = 15  # In classic Golf, unless ranks wrap.
_BANK_SIZE = 100


def figure_in(column: str, loss: float) -> float:
    """The figure in `column` that predicts this percentage of games lost."""
    return loss if column == "difficulty" else round(1 - loss / 100, 3)


def figure_text(column: str, figure: float) -> str:
    """A figure of `column`, with the digits that a limit has."""
    return f"{figure:.1f}" if column == "difficulty" else f"{figure:.3f}"


def plan_text(limits: dict[int, float], column: str, rules: Rules) -> str:
    """A bank between each limit and the next. A limit is the predicted loss at a win rate, in per cent."""
    banks = []
    for (most, low), (least, high) in pairwise([(100, 0.0), *limits.items()]):
        if low < high:
            ends = "[{:g}, {:g}]".format(*sorted(figure_in(column, loss) for loss in (low, high)))
            choice = f"difficulty = {ends}" if column == "difficulty" else f"where = {{ {column} = {ends} }}"
            is_rare = high < _RARELY_EASIER and rules.variant.is_classic and rules.ranks != "wrap"
            warning = "  # Deals this easy are rare: the build may be long, or fall short." * is_rare
            banks.append(
                f'[[bank]]\nname = "wins-{least}-to-{most}"\nsize = {_BANK_SIZE}\n{choice}{warning}\n'
            )
    if banks and rules != DEFAULT_RULES:
        banks.insert(0, _rules_text(rules))
    return "\n".join(banks)


def _rules_text(rules: Rules) -> str:
    keys = {key: _toml(value) for key, value in rules.to_record().items()}
    if "variant" in keys:
        pairs = ", ".join(f"{key} = {_toml(value)}" for key, value in rules.variant.to_record().items())
        names = (_toml(name) for name in VARIANT_NAMES if named_variant(name) == rules.variant)
        keys["variant"] = next(names, f"{{ {pairs} }}")
    return "".join(f"{key} = {value}\n" for key, value in keys.items())


def _toml(value: object) -> str:
    """JSON spells text, numbers, truths and lists as TOML does."""
    return json.dumps(value, ensure_ascii=False)

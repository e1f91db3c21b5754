"""Which format an input has, from its first lines."""

from collections.abc import Iterator

from golfsolve.errors import InputError
from golfsolve.formats.deals.boards import is_column, opens_board, read_boards
from golfsolve.formats.deals.entry import Entry
from golfsolve.formats.deals.lines import (
    ends_with_deal,
    is_card_line,
    is_seed_line,
    read_card_lines,
    read_seed_lines,
)
from golfsolve.formats.deals.records import read_json_entries, read_table_entries
from golfsolve.formats.notation.cards import holds_cards
from golfsolve.formats.text.input import TextInput
from golfsolve.formats.text.json_values import opens_json
from golfsolve.formats.text.tables import Header, parse_header


def read_detected(source: TextInput) -> Iterator[Entry | InputError]:
    """An entry or an error for each deal. The first line that only one format can have decides."""
    header: Header | None = None
    undecided: list[str] = []
    for line in source.head():
        text = line[1]
        if opens_json(text) and not ends_with_deal(text) and not header:
            return read_json_entries(source)
        source.check_length(line)
        if opens_board(text):
            return read_boards(source)
        if not is_card_line(text) and (candidate := parse_header(line)):
            header = candidate
            if header.may_be_title:
                continue
        if header:
            break
        if is_card_line(text):
            return read_card_lines(source)
        if is_seed_line(text):
            return read_seed_lines(source)
        undecided.append(text)
    if header:
        return read_table_entries(source, header)
    # No line is sound. The likeliest format gives the most useful error.
    if sum(map(is_column, undecided)) > 2:
        return read_boards(source)
    return read_card_lines(source) if any(map(holds_cards, undecided)) else read_seed_lines(source)

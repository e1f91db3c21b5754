"""Which format an input has, from its first lines."""

from collections.abc import Iterator

from golfsolve.errors import InputError
from golfsolve.formats.deals.boards import is_column, may_be_column, opens_board, read_boards
from golfsolve.formats.deals.entry import Entry
from golfsolve.formats.deals.kpat import opens_xml, read_kpat
from golfsolve.formats.deals.lines import ends_with_deal, is_card_line, read_card_lines
from golfsolve.formats.deals.records import read_json_entries, read_table_entries
from golfsolve.formats.deals.seed_lists import is_seed_line, read_seed_lines
from golfsolve.formats.notation.cards import holds_cards, split_words
from golfsolve.formats.notation.layouts import TRIPEAKS_ROWS, refuse_other_games
from golfsolve.formats.text.input import TextInput
from golfsolve.formats.text.json_values import opens_json
from golfsolve.formats.text.tables import Header, parse_header


def read_detected(source: TextInput, in_progress: bool) -> Iterator[Entry | InputError]:
    """An entry or an error for each deal. The first line that only one format can have decides."""
    header: Header | None = None
    undecided: list[str] = []
    for line in source.head():
        text = line[1]
        if opens_json(text) and not ends_with_deal(text) and not header:
            return read_json_entries(source, in_progress)
        if opens_xml(text):
            return read_kpat(source)
        source.check_length(line)
        if opens_board(text):
            return read_boards(source, in_progress)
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
        _refuse_peaks(source, line[0], undecided[-len(TRIPEAKS_ROWS) :])
    if header:
        return read_table_entries(source, header)
    # No line is valid. The likeliest format gives the most useful error.
    if sum(map(is_column, undecided)) > 2:
        return read_boards(source, in_progress)
    return read_card_lines(source) if any(map(holds_cards, undecided)) else read_seed_lines(source)


def _refuse_peaks(source: TextInput, number: int, lines: list[str]) -> None:
    """The stock of an unlabelled TriPeaks board looks like a card string, so check the rows above it."""
    try:
        refuse_other_games([len(split_words(text)) for text in lines if may_be_column(text)])
    except InputError as error:
        raise source.error(number, error) from None

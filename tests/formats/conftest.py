import pytest

from golfsolve.errors import InputError
from golfsolve.formats.deals.reader import read_entries


@pytest.fixture
def save(tmp_path, monkeypatch):
    """Writes text or bytes, untranslated, to a file that messages call `in`."""
    monkeypatch.chdir(tmp_path)

    def write(content):
        (tmp_path / "in").write_bytes(content.encode() if isinstance(content, str) else content)
        return "in"

    return write


@pytest.fixture
def read(save):
    return lambda content, **options: list(read_entries(save(content), **options))


@pytest.fixture
def refusal(read):
    """The message with which some content is refused."""

    def message(content, **options):
        with pytest.raises(InputError) as caught:
            read(content, **options)
        return str(caught.value)

    return message


@pytest.fixture
def read_skipping(read):
    """The ids that are read when bad rows are skipped, and the places of those rows."""

    def ids_and_places(content, **options):
        errors = []
        entries = read(content, on_invalid=errors.append, **options)
        return [entry.id for entry in entries], [str(error).split(":")[0] for error in errors]

    return ids_and_places

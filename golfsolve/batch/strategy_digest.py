"""Telling one strategy function from another, so that two never write to one file."""

import hashlib
from collections.abc import Iterator, Mapping, Set
from contextlib import contextmanager, suppress
from functools import partial
from types import CodeType, FunctionType, MethodType, ModuleType

import numpy as np

from golfsolve.engine.runtime.keys import names_in

_DEEPEST = 40  # Values that lie deeper count by their type alone.
_PLAIN = str | bytes | int | float | complex | range | np.generic | None

_first_digests: dict[str, str] = {}  # By the digest that a strategy had come to when its run stopped.


def strategy_digest(strategy: object) -> str:
    """A digest of a strategy's code and of the values that it holds or names, the same in every process.

    It follows the functions and classes of the strategy's own module, and only the surface of a library's.
    """
    digest = _present_digest(strategy)
    return _first_digests.get(digest, digest)


@contextmanager
def keeping_its_digest(strategy: object) -> Iterator[None]:
    """A strategy may keep state. If its run stops, what it has changed in itself does not make it another."""
    first = strategy_digest(strategy)
    try:
        yield
    except BaseException:
        _first_digests[_present_digest(strategy)] = first
        raise


def _present_digest(strategy: object) -> str:
    home = getattr(strategy.func if isinstance(strategy, partial) else strategy, "__module__", None)
    return _Digester(home).digest(strategy, 0)[:12]


class _Digester:
    def __init__(self, home: str | None) -> None:
        self._home = home
        self._known: dict[int, tuple[object, str]] = {}  # Holding a value keeps its id from being reused.

    def digest(self, value: object, depth: int) -> str:
        if isinstance(value, _PLAIN):
            return repr(value)
        if id(value) not in self._known:
            kind = type(value).__qualname__
            self._known[id(value)] = value, kind  # What a circle of references finds.
            if depth < _DEEPEST:
                parts = [self.digest(part, depth + 1) for part in self._parts(value)]
                text = repr((kind, sorted(parts) if isinstance(value, Set) else parts))
                self._known[id(value)] = value, hashlib.sha256(text.encode()).hexdigest()
        return self._known[id(value)][1]

    def _parts(self, value: object) -> Iterator[object]:
        if isinstance(value, CodeType):
            yield from (value.co_code, value.co_consts, value.co_names)
        elif isinstance(value, FunctionType):
            yield from (value.__code__, value.__defaults__, value.__kwdefaults__)
            if value.__module__ == self._home:
                yield from (value.__globals__.get(name) for name in names_in(value.__code__))
            for cell in value.__closure__ or ():
                with suppress(ValueError):  # The variable has no value yet.
                    yield cell.cell_contents
        elif isinstance(value, type) and value.__module__ != self._home:
            yield f"{value.__module__}.{value.__qualname__}"
        elif isinstance(value, type):
            yield value.__bases__
            yield {name: part for name, part in vars(value).items() if callable(part) or name[:1] != "_"}
        elif isinstance(value, MethodType):
            yield from (value.__func__, value.__self__)
        elif isinstance(value, partial):
            yield from (value.func, value.args, value.keywords)
        elif isinstance(value, ModuleType):
            yield value.__name__
        elif isinstance(value, np.ndarray):
            yield value.tolist() if value.dtype.hasobject else hashlib.sha256(value.tobytes()).hexdigest()
        elif isinstance(value, Mapping):
            yield from value.items()
        elif isinstance(value, list | tuple | Set):
            yield from value
        else:
            yield from (type(value), self._attributes(value))

    def _attributes(self, value: object) -> dict[str, object]:
        names = (*getattr(value, "__dict__", ()), *getattr(value, "__slots__", ()))
        attributes = {name: getattr(value, name, None) for name in names}
        if type(value).__module__ == self._home:
            return attributes
        # A library's object, such as a logger, leads to things that differ from one process to the next.
        return {
            name: part
            for name, part in attributes.items()
            if name == "__wrapped__" or (name[:1] != "_" and isinstance(part, _PLAIN | np.ndarray | tuple))
        }

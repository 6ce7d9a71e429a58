"""What chains and tables need to know of the thing that is looked up."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Generic, TypeVar

from .scope import Scope

Value = TypeVar("Value")


@dataclass(frozen=True)
class Stale:
    """Memory that is stored or read before a search, and then written."""
    before: str
    test: str
    """Whether a row matches."""
    write: str


class Key(ABC, Generic[Value]):
    scope: Scope
    values: list[Value]
    """The set that is searched."""
    setup: str
    """Statements that make the key from the function's arguments."""
    variables: dict[str, str]
    """The names and types of what the tests read."""
    fields: str
    """The key's part of a row. Its first field is `key`."""
    sentinel: str
    """Those fields, in the row that ends a table."""
    element: str
    """The type of an array that holds nothing but keys."""
    whole: str
    """The key, as that type."""

    @abstractmethod
    def choose_compares(self) -> None:
        """Decides how the key is compared from now on."""

    @abstractmethod
    def test(self, value: Value) -> str:
        """Compares the key with a constant."""

    @abstractmethod
    def cells(self, value: Value) -> str:
        """The initializers of `fields`."""

    @abstractmethod
    def bare(self, value: Value) -> str:
        """The value as an `element`."""

    @abstractmethod
    def in_order(self, values: list[Value]) -> list[Value]:
        """Sorts them as `order` does, or nearly."""

    @abstractmethod
    def matches(self, row: str) -> str:
        """Compares the key with a row."""

    @abstractmethod
    def order(self, row: str) -> str:
        """An int that is negative if the key comes before the row."""

    @abstractmethod
    def is_live(self, row: str) -> str:
        """Whether the row is not the sentinel."""

    @abstractmethod
    def selector(self) -> tuple[str, dict[int, list[Value]]]:
        """A part of the key to switch on, and the values under each case."""

    @abstractmethod
    def special(self) -> str:
        """A search that only this kind of key has."""

    @abstractmethod
    def in_memory(self, row: str) -> Stale:
        """A test of the row, by a key that is then written."""

    def test_again(self, value: Value) -> str:
        """A compare that earlier ones may seem to have decided."""
        return self.test(value)

    def parameters(self) -> str:
        return ", ".join(f"{kind} {name}"
                         for name, kind in self.variables.items())

    def arguments(self) -> str:
        return ", ".join(self.variables)

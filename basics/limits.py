"""Limits to put on a field with `Annotated`, and the error for a value that does not fit its shape."""

from collections.abc import Callable, Sized
from dataclasses import dataclass
from typing import Any, Self, TypeAlias

from basics.messages import Message, msg

Path: TypeAlias = tuple[str | int, ...]
"""The keys and indices that lead to a value, after the name of the whole."""


class MalformedError(ValueError):
    """A value is not of the expected shape. The message says where and how."""

    path: Path = ()
    problem: Message | None = None
    """The message, for a reader that has better words for its `place`."""

    @classmethod
    def at(cls, path: Path, problem: Message, **values: object) -> Self:
        """`problem` has a `{place}`."""
        place = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path).lstrip(".")
        error = cls(problem := problem.fill(place=place[:200], **values))
        error.path, error.problem = path, problem
        return error


@dataclass(frozen=True)
class Between:
    """For a number. Both ends are allowed."""

    least: float
    most: float

    def check(self, data: Any, shape: Any, path: Path) -> None:
        if type(data) in (int, float) and self.least <= data <= self.most:
            return
        if shape is int:
            problem = msg("{place} must be a whole number from {least} to {most}, with no quotes")
        else:
            problem = msg("{place} must be a number from {least} to {most}")
        raise MalformedError.at(path, problem, least=f"{self.least:.10g}", most=f"{self.most:.10g}")


@dataclass(frozen=True)
class Length:
    """For a text, a list or an object. It is checked first, so that a huge list costs no time."""

    least: int
    most: int

    def check(self, data: Any, shape: Any, path: Path) -> None:
        if not isinstance(data, Sized) or self.least <= len(data) <= self.most:
            return
        if shape is str:
            problem = msg("{place} must be {least} to {most} characters")
        else:
            problem = msg("{place} must hold {least} to {most} items")
        raise MalformedError.at(path, problem, least=self.least, most=self.most)


class MisfitError(Exception):
    """Raised by a `Check`, with a message that has a `{place}`, and the values to fill in."""

    def __init__(self, problem: Message, **values: object) -> None:
        super().__init__(problem)
        self.problem, self.values = problem, values


@dataclass(frozen=True)
class Check:
    """Takes the value once it has been read, and gives the value to keep or raises MisfitError."""

    tidy: Callable[[Any], Any]

    def apply(self, value: Any, path: Path) -> Any:
        try:
            return self.tidy(value)
        except MisfitError as error:
            raise MalformedError.at(path, error.problem, **error.values) from None

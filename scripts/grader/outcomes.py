"""What can come of a case, and of a solution."""

from __future__ import annotations

from dataclasses import dataclass, field

RIGHT, WRONG, SLOW, MEMORY, BROKEN = "right", "wrong", "too slow", "out of memory", "can't be run"


class CannotRun(Exception):
    """Its text tells the student why."""


@dataclass(frozen=True)
class Outcome:
    verdict: str
    # What the solution did, in words that follow "got".
    got: str
    # What it returned, if that is a number or a truth value.
    value: float | None = None


@dataclass(frozen=True)
class Grade:
    """A row of the table."""

    student: str
    file: str
    language: str = ""
    # For each case that was run, in order.
    outcomes: list[Outcome] = field(default_factory=list)
    why_not_run: str = ""

    @property
    def verdict(self) -> str:
        verdicts = {outcome.verdict for outcome in self.outcomes}
        return next((each for each in (WRONG, SLOW, MEMORY, RIGHT) if each in verdicts), BROKEN)

"""Running a solution on the cases, within the limits.

Every driver takes three last arguments: CASES ANSWERS FIRST. CASES is a file with a JSON array of arguments on each
line, and FIRST is the number of lines to skip. To the file ANSWERS it adds a line once the solution is loaded, and
then one for each case. So a student's prints reach neither. A line is one of:

    ready           the solution is loaded
    refused WHY     it can't be, or it turns out to be in another language
    value JSON      it returned this number or truth value
    other TEXT      it returned something else
    error TEXT      it raised this
    memory          it was refused memory
"""

from __future__ import annotations

import contextlib
import json
import os
import subprocess
import tempfile
import time
from collections.abc import Generator
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from .outcomes import MEMORY, RIGHT, SLOW, WRONG, CannotRun, Outcome
from .problems import Case
from .sandbox import Command, Sandbox

# After so many cases that run out of time or memory, a solution's other cases aren't run.
MOST_OVERRUNS = 3
LEAST_SECONDS_TO_LOAD = 20
LONGEST_LINE = 4000
LONGEST_VALUE_SHOWN = 300
# A solution that has less of a processor than this is waiting, and not just on a busy machine.
LEAST_SHARE_OF_A_PROCESSOR = 1 / 50


@dataclass(frozen=True)
class Limits:
    seconds: float
    memory_mib: int


def run(command: Command, folder: Path, cases: list[Case], limits: Limits, sandbox: Sandbox) -> list[Outcome]:
    """An outcome for each case that was run. The answers never leave this process."""
    inputs = folder / "cases.jsonl"
    lines = (json.dumps(list(case.arguments.values()), ensure_ascii=False) + "\n" for case in cases)
    inputs.write_text("".join(lines), encoding="utf-8")
    outcomes: list[Outcome] = []

    def is_over() -> bool:
        overruns = sum(outcome.verdict in (SLOW, MEMORY) for outcome in outcomes)
        return len(outcomes) == len(cases) or overruns == MOST_OVERRUNS

    while not is_over():
        descriptor, path = tempfile.mkstemp(dir=folder)
        arguments = [*command.arguments, inputs, path, str(len(outcomes))]
        with (
            open(descriptor, "rb") as answers,
            sandbox.start(Command(arguments, command.tools), folder) as process,
            contextlib.closing(lines_from(process, answers, limits, sandbox)) as replies,
        ):
            kind, text = next(replies)
            if kind != "ready":
                raise CannotRun(f"Loading it gave {describe(kind, text)}.")
            for kind, text in replies:
                outcomes.append(outcome_of(kind, text, cases[len(outcomes)]))
                if is_over() or kind == "memory":
                    break
    return outcomes


def lines_from(
    process: subprocess.Popen[bytes], answers: IO[bytes], limits: Limits, sandbox: Sandbox
) -> Generator[tuple[str, str], None, None]:
    """Each line's first word, and the rest. One more, made here, says why there are no others."""
    seconds = max(limits.seconds, LEAST_SECONDS_TO_LOAD)
    began, cpu_before = time.monotonic(), 0.0
    line = b""
    while True:
        has_ended = process.poll() is not None
        now = time.monotonic()
        # Where the system doesn't say, the clock stands in for the processor.
        cpu, memory = usage(process.pid) or (cpu_before + now - began, 0)
        line += answers.readline(LONGEST_LINE - len(line))
        if line.endswith(b"\n") or len(line) == LONGEST_LINE:
            kind, _, text = line.decode(errors="replace").strip().partition(" ")
            if kind == "refused":
                raise CannotRun(text)
            yield kind, text
            line, seconds, began, cpu_before = b"", limits.seconds, now, cpu
        elif has_ended:
            yield "error", ending_of(process.returncode)
            return
        elif memory > limits.memory_mib << 20:
            yield "memory", ""
            return
        elif cpu - cpu_before > seconds:
            yield "late", f"no answer in {seconds:g} s of CPU time"
            return
        elif now - began > max(2 * seconds + 5, (cpu - cpu_before) / LEAST_SHARE_OF_A_PROCESSOR):
            yield "late", "no answer, since it only waited"
            return
        else:
            sandbox.pause()


def usage(pid: int) -> tuple[float, int] | None:
    """A process's seconds of CPU time and bytes of memory, on Linux."""
    try:
        # The fields after its name, which may hold anything, are numbered from 3 in proc(5).
        fields = dict(enumerate(Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split(), 3))
    except OSError:
        return None
    user, system, resident_pages = (int(fields[number]) for number in (14, 15, 24))
    return (user + system) / os.sysconf("SC_CLK_TCK"), resident_pages * os.sysconf("SC_PAGE_SIZE")


def ending_of(status: int) -> str:
    causes = {
        -6: "it aborted, as on an index out of range",
        -8: "it divided by zero",
        -11: "it crashed, as on a bad pointer or endless recursion",
    }
    return causes.get(status, f"the process ended with status {status}")


def describe(kind: str, text: str) -> str:
    text = text[:LONGEST_VALUE_SHOWN]
    if kind == "other" and text in ("None", "undefined"):
        return f"{text}, as when a `return` is missing"
    return {"memory": "more memory than the limit", "error": f"an error: {text}"}.get(kind, text)


def outcome_of(kind: str, text: str, case: Case) -> Outcome:
    if kind == "value":
        with contextlib.suppress(ValueError):
            value = float({"true": "1", "false": "0"}.get(text, text))
            return Outcome(RIGHT if value == case.answer else WRONG, describe(kind, text), value)
    return Outcome({"memory": MEMORY, "late": SLOW}.get(kind, WRONG), describe(kind, text))

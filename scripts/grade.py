#!/usr/bin/env python3
"""Grades Python solutions to LeetCode 127, 909 or 79 on a test set from `puzzled`.

Each student's code runs in a process of its own, with limits on time and memory. That is no sandbox: the
code can do whatever your account can. Run this in a container or a virtual machine.

Needs Python 3.9 or later, and nothing else.
"""

from __future__ import annotations

import argparse
import builtins
import contextlib
import csv
import importlib
import inspect
import json
import os
import queue
import shlex
import signal
import subprocess
import sys
import tempfile
import threading
import traceback
import types
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Problem:
    number: str
    function: str
    # The request's fields, by the names that LeetCode gives them.
    arguments: dict[str, str]


PROBLEMS = {
    "word-ladder": Problem(
        "127", "ladderLength", {"beginWord": "begin_word", "endWord": "end_word", "wordList": "word_list"}
    ),
    "snakes-and-ladders": Problem("909", "snakesAndLadders", {"board": "board"}),
    "word-search": Problem("79", "exist", {"board": "board", "word": "word"}),
}

# A solution on LeetCode may use these modules, and the names in them, without importing them.
PRELOADED = (
    "string re copy math random operator statistics bisect heapq itertools functools typing collections"
)
# Enough for a recursive search of the longest ladder.
RECURSION_LIMIT = 25_000
# After so many cases that run out of time or memory, a student's other cases aren't run.
MOST_OVERRUNS = 3
# A mistake is named only if, of the cases that it fails or the student failed, this share are in both.
LEAST_MATCH = 0.6
LONGEST_CASE_SHOWN = 2500
LONGEST_VALUE_SHOWN = 200

RIGHT, WRONG, SLOW, MEMORY, BROKEN = "right", "wrong", "too slow", "out of memory", "can't be run"


@dataclass(frozen=True)
class Case:
    arguments: dict[str, Any]
    answer: object
    catches: str | None
    exposes: list[str]

    def __str__(self) -> str:
        return ", ".join(f"{name} = {json.dumps(value)}" for name, value in self.arguments.items())


@dataclass(frozen=True)
class Outcome:
    verdict: str
    got: str


# The student's process. It writes a line of JSON once the file is loaded, and then one for each case.


def find_solution(problem: Problem, names: dict[str, Any]) -> Callable[..., object]:
    """LeetCode's name in any case, or else the only function that takes the problem's arguments."""
    owner = names.get("Solution")

    def functions(scope: dict[str, Any], arguments: int) -> Iterator[tuple[str, bool]]:
        for name, value in scope.items():
            function = inspect.unwrap(getattr(value, "__func__", value))
            if inspect.isfunction(function) and function.__module__ == "student":
                yield name, function.__code__.co_argcount == arguments and not name.startswith("_")

    methods = list(functions(dict(vars(owner)), len(problem.arguments) + 1)) if owner else []
    bare = list(functions(names, len(problem.arguments)))
    candidates = [(True, *each) for each in methods] + [(False, *each) for each in bare]
    named = [each for each in candidates if each[1].replace("_", "").lower() == problem.function.lower()]
    fitting = [each for each in candidates if each[2]]
    if not named and len(fitting) != 1:
        raise LookupError(f"there is no `{problem.function}`, in a class Solution or by itself")
    is_a_method, name, _ = (named or fitting)[0]
    return lambda *arguments: (getattr(names["Solution"](), name) if is_a_method else names[name])(*arguments)


def load(problem: Problem, path: Path) -> Callable[..., object]:
    student = sys.modules["student"] = types.ModuleType("student")
    modules = {name: importlib.import_module(name) for name in PRELOADED.split()}
    for module in modules.values():
        public = getattr(module, "__all__", [name for name in dir(module) if not name.startswith("_")])
        vars(student).update({name: getattr(module, name) for name in public if not hasattr(builtins, name)})
    vars(student).update(modules, sys=sys, __file__=str(path))
    exec(compile(path.read_bytes(), path.name, "exec", dont_inherit=True), vars(student))  # noqa: S102
    return find_solution(problem, vars(student))


def describe(error: BaseException, path: Path) -> dict[str, object]:
    lines = [
        frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == path.name
    ]
    place = f" on line {lines[-1]}" if lines else ""
    return {"error": f"{type(error).__name__}{place}: {error}".rstrip(": ")[:LONGEST_VALUE_SHOWN]}


def serve(puzzle: str, file: str, cases_file: str, first: str, mebibytes: str) -> None:
    path, cases = Path(file), json.loads(Path(cases_file).read_bytes())[int(first) :]
    replies = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    sys.setrecursionlimit(RECURSION_LIMIT)
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (int(mebibytes) << 20,) * 2)

    def attempt(work: Callable[..., object], *arguments: object) -> object:
        got = None
        try:
            got = work(*arguments)
            reply: dict[str, object] = {"shown": repr(got)[:LONGEST_VALUE_SHOWN]}
            reply["number"] = got if isinstance(got, (int, float)) and abs(got) < 1e9 else None
        except MemoryError:
            reply = {"error": "MemoryError"}
        except BaseException as error:  # noqa: BLE001, since `exit()` is a student's error too
            reply = describe(error, path)
        replies.write(json.dumps(reply) + "\n")
        return got

    solution = attempt(load, PROBLEMS[puzzle], path)
    if callable(solution):
        for arguments in cases:
            attempt(solution, *arguments)


# The teacher's process.


def replies_of(command: list[str], folder: str, seconds: float) -> Generator[dict[str, Any], None, None]:
    """Runs a student's process. The last reply is an error, which says that it ended or ran out of time."""
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(
        command, stdin=quiet, stdout=subprocess.PIPE, stderr=quiet, cwd=folder, start_new_session=True
    )
    lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def read() -> None:
        while process.stdout and (line := process.stdout.readline(100 * LONGEST_VALUE_SHOWN)):
            lines.put(line)
        lines.put(b"")

    threading.Thread(target=read, daemon=True).start()
    try:
        while True:
            yield json.loads(lines.get(timeout=seconds))
    except queue.Empty:
        yield {"error": f"no answer in {seconds:g} s", "is_late": True}
    except ValueError:
        yield {"error": "the process ended"}
    finally:
        if sys.platform != "win32":
            # With any processes that it started.
            with contextlib.suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.wait()


def outcome_of(reply: dict[str, Any], case: Case) -> Outcome:
    if "error" not in reply:
        return Outcome(RIGHT if reply["number"] == case.answer else WRONG, reply["shown"])
    if reply["error"] == "MemoryError":
        return Outcome(MEMORY, "more memory than the limit")
    if reply.get("is_late"):
        return Outcome(SLOW, reply["error"])
    return Outcome(WRONG, f"an error: {reply['error']}")


def run(path: Path, cases: list[Case], options: argparse.Namespace) -> list[Outcome]:
    """An outcome for each case that was run, or a single one if the file can't be."""
    outcomes: list[Outcome] = []

    def is_over() -> bool:
        overruns = sum(outcome.verdict in (SLOW, MEMORY) for outcome in outcomes)
        return len(outcomes) == len(cases) or overruns == MOST_OVERRUNS

    while not is_over():
        with tempfile.TemporaryDirectory() as folder:
            # The answers stay here.
            inputs = Path(folder, "cases.json")
            inputs.write_text(json.dumps([list(case.arguments.values()) for case in cases]))
            arguments = [options.puzzle, path.resolve(), inputs, len(outcomes), options.memory_mib]
            command = [sys.executable, "-I", os.path.abspath(__file__), "--serve", *map(str, arguments)]
            with contextlib.closing(replies_of(command, folder, options.seconds)) as replies:
                if error := next(replies).get("error"):
                    return [Outcome(BROKEN, error)]
                for reply in replies:
                    outcomes.append(outcome_of(reply, cases[len(outcomes)]))
                    if is_over():
                        break
    return outcomes


def likeliest_mistake(results: list[tuple[Case, Outcome]]) -> str:
    """The one whose cases best match those that failed, if any matches well."""
    failed = [case for case, outcome in results if outcome.verdict != RIGHT]
    if not any(outcome.verdict == WRONG and case.exposes for case, outcome in results):
        # A case that was built to be large names its own mistake.
        is_built_large = failed and failed[0].catches not in failed[0].exposes
        return (failed[0].catches or "") if is_built_large else ""
    answered = [
        (case, outcome.verdict == WRONG)
        for case, outcome in results
        if outcome.verdict in (RIGHT, WRONG) and (case.exposes or len(str(case)) < LONGEST_CASE_SHOWN)
    ]

    def match(name: str) -> float:
        pairs = [(name in case.exposes, is_wrong) for case, is_wrong in answered]
        return sum(map(all, pairs)) / sum(map(any, pairs))

    best = max(dict.fromkeys(name for case, _ in answered for name in case.exposes), key=match)
    return best if match(best) >= LEAST_MATCH else ""


def report(name: str, cases: list[Case], outcomes: list[Outcome]) -> tuple[str, dict[str, object]]:
    """What the student is told, and the row of the class's table."""
    results = [] if outcomes[0].verdict == BROKEN else list(zip(cases, outcomes))
    counts = Counter(outcome.verdict for _, outcome in results)
    counts["not run"] = len(cases) - len(results)
    verdicts = {outcome.verdict for outcome in outcomes}
    verdict = next(each for each in (BROKEN, WRONG, SLOW, MEMORY, RIGHT) if each in verdicts)
    mistake = likeliest_mistake(results)
    others = [f"{counts[each]} {each}" for each in (WRONG, SLOW, MEMORY, "not run") if counts[each]]
    lines = [", ".join([f"{name}: {counts[RIGHT]} of {len(cases)} right", *others])]
    if verdict == BROKEN:
        lines.append(f"  The file can't be run. {outcomes[0].got}")
    for kind in (WRONG, SLOW, MEMORY):
        failures = [
            (number, *result) for number, result in enumerate(results, 1) if result[1].verdict == kind
        ]
        for number, case, outcome in failures[:1]:
            shown = (
                str(case) if len(str(case)) < LONGEST_CASE_SHOWN else f"{str(case)[:LONGEST_VALUE_SHOWN]}..."
            )
            lines += [f"  The smallest case that is {kind}, number {number}:", f"    {shown}"]
            lines.append(f"    expected {case.answer}, got {outcome.got}")
    if mistake:
        lines.append(f"  The likeliest mistake: it {mistake.replace('_', ' ')} (`{mistake}` in the manual).")
    row = {"file": name, "result": verdict, "cases": len(cases)}
    row |= {each: counts[each] for each in (RIGHT, WRONG, SLOW, MEMORY, "not run")}
    return "\n".join(map(printable, lines)), row | {"likeliest mistake": mistake}


def printable(text: str) -> str:
    """A student's text mustn't steer the terminal."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def write_table(path: Path, rows: list[dict[str, object]]) -> None:
    # The byte order mark tells Excel that this is UTF-8, and an apostrophe that a name is no formula.
    with path.open("w", newline="", encoding="utf-8-sig") as file:
        table = csv.DictWriter(file, list(rows[0]))
        table.writeheader()
        for row in rows:
            name = printable(str(row["file"]))
            table.writerow(row | {"file": "'" * name.lstrip().startswith(tuple("=+-@")) + name})


def read_cases(options: argparse.Namespace) -> list[Case]:
    if options.set:
        saved = options.set.read_bytes()
    else:
        command = [*shlex.split(options.puzzled), "solve", "--route", f"/{options.puzzle}/test-set"]
        settings = json.dumps({"count": options.count, "seed": options.seed}).encode()
        saved = subprocess.run(command, input=settings, stdout=subprocess.PIPE, check=False).stdout
    reply = json.loads(saved)
    if "result" not in reply:
        raise ValueError(reply.get("problem", reply).get("detail", "it has no `result`"))
    fields = PROBLEMS[options.puzzle].arguments
    cases = []
    for each in reply["result"]["instances"]:
        if each["request"].keys() - {"require_end_in_list"} != set(fields.values()):
            raise ValueError(f"it is for another puzzle than {options.puzzle}")
        arguments = {name: each["request"][field] for name, field in fields.items()}
        cases.append(Case(arguments, each["answer"], each.get("catches"), each.get("exposes", [])))
    return cases


def students_in(path: Path) -> dict[str, Path]:
    if not path.is_dir():
        return {path.name: path} if path.is_file() else {}
    files = {file.relative_to(path): file for file in sorted(path.rglob("*")) if file.suffix.lower() == ".py"}
    return {
        name.as_posix(): file
        for name, file in files.items()
        # Archives from a Mac hold a hidden twin of each file.
        if not any(part.startswith(".") for part in name.parts) and file.resolve() != Path(__file__).resolve()
    }


def parse_options() -> argparse.Namespace:
    numbers = {problem.number: name for name, problem in PROBLEMS.items()}
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("puzzle", type=lambda text: numbers.get(text, text), choices=PROBLEMS, help="or its LeetCode number")
    add("students", type=Path, help="a .py file, or a folder of them")
    add("--csv", type=Path, help="where the class's table goes (default for a folder: grades.csv)")
    add("--seconds", type=float, default=10, help="the time for one case (default: 10)")
    add("--memory-mib", type=int, default=1024, help="the memory for one student, on Linux (default: 1024)")
    add("--set", type=Path, help="a saved reply of a test-set route, in place of a new set")
    add("--count", type=int, default=200, help="the cases of a new set (default: 200)")
    add("--seed", type=int, default=1, help="the seed of a new set (default: 1)")
    add("--puzzled", default="puzzled", help='the command, such as "docker run --rm -i puzzled"')
    options = parser.parse_args()
    if options.seconds <= 0 or options.memory_mib <= 0:
        parser.error("--seconds and --memory-mib must be above 0")
    return options


def main() -> None:
    options = parse_options()
    students = students_in(options.students)
    if not students:
        sys.exit(f"There is no .py file at {options.students}.")
    try:
        cases = read_cases(options)
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        source = options.set or f"`{options.puzzled}` (see --puzzled and --set)"
        sys.exit(f"Got no test set from {source}: {error}")
    rows = []
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for name, outcomes in zip(
            students, pool.map(lambda path: run(path, cases, options), students.values())
        ):
            text, row = report(name, cases, outcomes)
            print(
                text.encode(sys.stdout.encoding, "backslashreplace").decode(sys.stdout.encoding), flush=True
            )
            rows.append(row)
    if table := options.csv or (Path("grades.csv") if options.students.is_dir() else None):
        write_table(table, rows)
        print(f"The class's table is in {table}.")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--serve"]:
        serve(*sys.argv[2:])
    else:
        main()

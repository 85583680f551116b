"""The outline of a Java or C++ file: its types and functions. This reads braces and headers, and is no parser."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass

from ..problems import Problem

# Comments, strings and characters. One that is never closed still matches, which keeps this linear.
NOT_CODE = re.compile(r"""(?s)//[^\n]*|/\*.*?(\*/|\Z)|"(\\.|[^"\\\n])*"?|'(\\.[^'\n]{0,5}|[^'\\\n])'""")
TYPE = re.compile(r"\b(?:class|struct|interface|enum|record|namespace)\s+(\w+)")
FUNCTION = re.compile(r"(?:\b(\w+)|[>\]&*])\s*\b(?:(\w+)::)?(\w+)\s*\(([^()]*)\)[\w\s,.>-]*$")
LONGEST_HEADER = 400
DEEPEST = 5

ANSWER_TYPES = {"bool", "boolean", "Boolean", "int", "Integer", "long", "size_t", "auto"}


@dataclass
class Block:
    name: str
    is_a_type: bool
    start: int
    end: int
    # The types that it is in, outermost first.
    owners: list[str]
    returns: str = ""
    parameters: tuple[str, ...] = ()

    def holds(self, other: Block) -> bool:
        return self.start <= other.start and other.end <= self.end


def blank(text: str) -> str:
    """Spaces of the same length and lines, so that the compiler's line numbers stay the student's."""
    return re.sub(r"[^\n]", " ", text)


def code_of(text: str) -> str:
    return NOT_CODE.sub(lambda match: blank(match[0]), text)


def without(text: str, spans: Iterable[tuple[int, int]]) -> str:
    pieces, at = [], 0
    for start, end in sorted(spans):
        start = max(start, at)
        pieces += [text[at:start], blank(text[start:end])]
        at = max(start, end)
    return "".join([*pieces, text[at:]])


def outline(code: str) -> list[Block]:
    """The types, and the functions outside other functions, in the order that they begin."""
    blocks = []
    # None stands for a brace that opens neither.
    unclosed: list[Block | None] = []
    start = 0
    for mark in re.finditer(r"[{};]", code):
        if mark[0] == "{":
            owners = [each.name for each in unclosed[:DEEPEST] if each and each.is_a_type]
            header = code[start : mark.start()].lstrip()
            block = (
                block_of(header, mark.start() - len(header), len(code), owners)
                if len(owners) == len(unclosed)
                else None
            )
            blocks += [block] if block else []
            unclosed.append(block)
        elif mark[0] == "}" and unclosed and (closed := unclosed.pop()):
            closed.end = mark.end()
        start = mark.end()
    return blocks


def block_of(header: str, start: int, end: int, owners: list[str]) -> Block | None:
    header = " ".join(header.split())[-LONGEST_HEADER:]
    function = FUNCTION.search(header)
    if function and function[1] != "record":
        returns, owner, name, parameters = function.groups("")
        return Block(
            name,
            False,
            start,
            end,
            [*owners, owner] if owner else owners,
            returns,
            split_parameters(parameters),
        )
    names = TYPE.findall(header)
    return Block(names[-1], True, start, end, owners) if names else None


def split_parameters(text: str) -> tuple[str, ...]:
    parameters, depth = [""], 0
    for character in text:
        depth += (character == "<") - (character == ">")
        if character == "," and depth == 0:
            parameters.append("")
        else:
            parameters[-1] += character
    return tuple(each.strip() for each in parameters if each.strip())


def named_in(blocks: list[Block], problem: Problem) -> list[Block]:
    return [
        block for block in blocks if not block.is_a_type and re.fullmatch(problem.name_pattern, block.name)
    ]


def solution_in(code: str, blocks: list[Block], problem: Problem) -> Block | None:
    """The last function of LeetCode's name, or else the only one that fits and is no helper of another."""

    def fits(block: Block) -> bool:
        required = [each for each in block.parameters if "=" not in each]
        return len(required) == len(problem.arguments) and block.returns in ANSWER_TYPES

    if named := list(filter(fits, named_in(blocks, problem))):
        return named[-1]
    called = set()
    for block in blocks:
        if not block.is_a_type and not re.match("(?i)main|test", block.name):
            called |= words_of(code[block.start : block.end]) - {block.name}
    # In each problem, the board or the words are a collection.
    fitting = [
        block
        for block in filter(fits, blocks)
        if block.name not in called and re.search(r"[<\[]", "".join(block.parameters))
    ]
    return fitting[0] if len(fitting) == 1 else None


def words_of(code: str) -> set[str]:
    return set(re.findall(r"\w+", code))


def unused_types(code: str, blocks: list[Block], solution: Block) -> list[Block]:
    """The outermost types that the solution doesn't lead to, such as another exercise's `Solution`."""
    types = [block for block in blocks if block.is_a_type and not block.owners]
    # Of several with one name, it means the nearest.
    by_distance = sorted(
        types, key=lambda block: (not block.holds(solution), abs(block.start - solution.start))
    )
    meant = {block.name: block for block in reversed(by_distance)}
    wanted = words_of(without(code, ((block.start, block.end) for block in types))) | set(solution.owners[:1])
    used = set()
    while wanted:
        if block := meant.pop(wanted.pop(), None):
            used.add(block.start)
            wanted |= words_of(code[block.start : block.end])
    return [block for block in types if block.start not in used]

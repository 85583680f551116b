"""A request for each route, at any multiple of a usual size. A docstring says what the usual size is."""

import math
import random
from collections.abc import Callable

from harness import ROOT

Request = dict[str, object]
ENGLISH = [line.split()[0] for line in (ROOT / "src/dictionary/english/words.tsv").read_text().splitlines()]


def letters(rows: int, pool: str) -> list[str]:
    draw = random.Random(1)
    return ["".join(draw.choices(pool, k=rows)) for _ in range(rows)]


def endless_search() -> Request:
    """A board's own letters, shuffled: far beyond any engine."""
    board = letters(24, "AB")
    word = random.Random(1).sample("".join(board), 24 * 24)
    return {"board": board, "word": "".join(word), "movement": "eight_way"}


def numbers(size: int) -> list[str]:
    """A third of all numbers below a bound, as words, so that lists of every size are alike in shape."""
    return [f"{number:07}" for number in random.Random(1).sample(range(15_000 * size), 5000 * size)]


def ladder(size: int) -> Request:
    """5,000 words"""
    words = numbers(size)
    return {"start": min(words), "end": max(words), "dict": words}


def check(size: int) -> Request:
    """5,000 words"""
    request = ladder(size)
    return {**request, "ladder": [request["start"]]}


def new_ladder(size: int) -> Request:
    """5,000 words"""
    return {"word_length": 7, "steps": 4, "word_list": numbers(size), "seed": 1}


def game(size: int) -> Request:
    """1,000 squares"""
    squares, draw = 1000 * size, random.Random(1)
    jumps = [
        [square, min(squares - 1, max(1, square + draw.randint(-40, 40)))] for square in range(5, squares, 10)
    ]
    return {"squares": squares, "jumps": jumps}


def new_game(size: int) -> Request:
    """100 squares"""
    return {
        "squares": 100 * size,
        "snakes": 10 * size,
        "ladders": 9 * size,
        "expected_moves": 40 * size,
        "seed": 1,
    }


def word(size: int) -> Request:
    """10,000 cells, all used"""
    side = round(100 * math.sqrt(size))
    return {"board": ["A" * side] * side, "word": "A" * side * side}


def words(size: int) -> Request:
    """100 cells, `english`"""
    board = letters(round(10 * math.sqrt(size)), "".join(ENGLISH[::50]))
    return {"board": board, "dictionary": "english", "movement": "eight_way"}


def new_search(size: int) -> Request:
    """100 cells, 8 words"""
    side, short = round(10 * math.sqrt(size)), [word for word in ENGLISH if 4 <= len(word) <= 8]
    return {"words": random.Random(1).sample(short, 8 * size), "rows": side, "columns": side, "seed": 1}


SCALED: list[tuple[str, Callable[[int], Request]]] = [
    ("/word-ladder", ladder),
    ("/word-ladder/all", ladder),
    ("/word-ladder/check", check),
    ("/word-ladder/generate", new_ladder),
    ("/snakes-and-ladders", game),
    ("/snakes-and-ladders/analyze", game),
    ("/snakes-and-ladders/generate", new_game),
    ("/word-search", word),
    ("/word-search/all", words),
    ("/word-search/generate", new_search),
]

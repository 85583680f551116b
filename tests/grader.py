"""Runs the grader on a small class for each puzzle, with `puzzled` on the PATH."""

import csv
import subprocess
import sys
import tempfile
from pathlib import Path

GRADER = Path(__file__).parent.parent / "scripts/grade.py"

SEARCH = """
class Solution:
    def exist(self, board: List[List[str]], word: str) -> bool:
        have = Counter(chain(*board))
        if Counter(word) - have:
            return False
        if have[word[0]] > have[word[-1]]:
            word = word[::-1]

        def walk(r, c, i):
            if i == len(word):
                return True
            if not (0 <= r < len(board) and 0 <= c < len(board[0])) or board[r][c] != word[i]:
                return False
            board[r][c] = "#"
            found = any(walk(r + a, c + b, i + 1) for a, b in ((0, 1), (1, 0), (0, -1), (-1, 0)))
            board[r][c] = word[i]
            return found

        return any(walk(r, c, 0) for r in range(len(board)) for c in range(len(board[0])))
"""
LADDER = """
def ladder_length(begin, end, words):
    left, queue = set(words), deque([(begin, 1)])
    while queue:
        word, length = queue.popleft()
        if word == end:
            return length
        near = {word[:i] + c + word[i + 1:] for i in range(len(word)) for c in string.ascii_lowercase} & left
        left -= near
        queue.extend((other, length + 1) for other in near)
    return 0
"""
SNAKES = """
def solve(board):
    board.reverse()
    cells = [-1] + [cell for i, row in enumerate(board) for cell in (row[::-1] if i % 2 else row)]
    moves, queue = {1: 0}, [1]
    for square in queue:
        for landed in range(square + 1, min(square + 7, len(cells))):
            to = cells[landed] if cells[landed] > 0 else landed
            if to not in moves:
                moves[to] = moves[square] + 1
                queue.append(to)
    return moves.get(len(cells) - 1, -1)
"""

# For each file: its text, its result, and the mistake that it is told of.
CLASSES = {
    "79": {
        "right.py": (SEARCH, "right", ""),
        "Zoë/from windows.py": ("\ufeff" + SEARCH.replace("\n", "\r\n") + "print('done')", "right", ""),
        "reuses.py": (SEARCH.replace('board[r][c] = "#"', "pass"), "wrong", "reuses_cells"),
        "=marker.py": (SEARCH.replace('"#"', '"X"'), "wrong", None),
        "guess.py": ("def exist(board, word): return len(word) % 2 == 0", "wrong", ""),
        "loop.py": ("def exist(board, word):\n    while True: print('x' * 1000)", "too slow", ""),
        "exits.py": ("def exist(board, word): exit()", "wrong", ""),
        "dies.py": (
            "import os\n" + SEARCH.replace("have = ", "len(word) > 14 and os._exit(1); have = "),
            "wrong",
            None,
        ),
        "hoards.py": ("def exist(board, word): return [0] * 10**10", "out of memory", ""),
        "syntax.py": ("def exist(board, word)\n    return True", "can't be run", ""),
        "empty.py": ("", "can't be run", ""),
    },
    "word-ladder": {
        "right.py": (LADDER, "right", ""),
        "no z.py": (LADDER.replace("ascii_lowercase", "ascii_lowercase[:25]"), "wrong", "forgets_z"),
        "no q.py": (LADDER.replace("ascii_lowercase", "ascii_lowercase.replace('q', '')"), "wrong", ""),
    },
    "909": {
        "right.py": (SNAKES, "right", ""),
        "five.py": (SNAKES.replace("square + 7", "square + 6"), "wrong", "rolls_five_at_most"),
    },
}

for puzzle, students in CLASSES.items():
    with tempfile.TemporaryDirectory() as folder:
        for name, (text, _, _) in students.items():
            Path(folder, "class", name).parent.mkdir(exist_ok=True, parents=True)
            Path(folder, "class", name).write_bytes(text.encode())
        told = subprocess.check_output(
            [sys.executable, GRADER, puzzle, "class", "--seconds", "5"], cwd=folder, text=True
        )
        print(told)
        with Path(folder, "grades.csv").open(encoding="utf-8-sig", newline="") as file:
            rows = {row["file"]: row for row in csv.DictReader(file)}
        assert len(rows) == len(students)
        for name, (_, result, mistake) in students.items():
            row = rows["'" + name if name.startswith("=") else name]
            assert row["result"] == result and mistake in (None, row["likeliest mistake"]), row
        assert "expected" in told

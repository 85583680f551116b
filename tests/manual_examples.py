"""Runs the Python examples of docs/test-sets.md, with `puzzled` on the PATH and a service at the given URL."""

import contextlib
import io
import json
import re
import sys
import tempfile
from pathlib import Path

manual = (Path(__file__).parent.parent / "docs/test-sets.md").read_text()
teacher, make, score = re.findall(r"```python\n(.*?)```", manual, flags=re.DOTALL)

STUDENT = """
def exist(board, word):
    return all(any(letter in row for row in board) for letter in word)
"""


def output_of(code):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(code.replace("http://localhost:8080", sys.argv[1]), {})  # noqa: S102
    return output.getvalue()


with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
    sys.path.insert(0, folder)
    Path("student.py").write_text(STUDENT)
    assert "only_counts_letters" in output_of(teacher)

    output_of(make)
    puzzles = Path("puzzles.jsonl").read_text().splitlines()
    # A model that always gives up is right on the unsolvable tenth.
    Path("answers.jsonl").write_text((json.dumps("No solution.") + "\n") * len(puzzles))
    assert output_of(score) == "accuracy 0.100, mean score 0.100\n"
print("the manual's examples ran")

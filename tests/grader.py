"""Runs the grader on small classes, with `puzzled` on the PATH. Needs a JDK, g++, node and Landlock."""

import csv
import io
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import unittest
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
GRADER = ROOT / "scripts/grade.py"
PYTHON, JAVA, CPP, JS = (
    (ROOT / f"tests/solutions/exist.{ending}.txt").read_text() for ending in ("py", "java", "cpp", "js")
)
BROKEN = "can't be run"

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


def zipped(members):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return data.getvalue()


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": cell.splitlines(True)} for cell in cells]})


class Grader(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def add(self, files):
        for name, content in files.items():
            path = self.home / "class" / name
            path.parent.mkdir(exist_ok=True, parents=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def run_grader(self, *flags, puzzle="79", before=(), **options):
        command = [*before, sys.executable, GRADER, puzzle, "class", "--count", "19", "--seed", "1", *flags]
        return subprocess.run(command, cwd=self.home, capture_output=True, text=True, check=False, **options)

    def grade(self, files, *flags, **options):
        """The table's rows, by their files."""
        self.add(files)
        done = self.run_grader(*flags, **options)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        with (self.home / "grades.csv").open(encoding="utf-8-sig", newline="") as table:
            return {row["file"]: row for row in csv.DictReader(table)}

    def assert_right(self, rows, files):
        got = {file: row["feedback"] for file, row in rows.items()}
        self.assertEqual(got, dict.fromkeys(files, "19 of 19 right"))

    def assert_told(self, wanted, *flags, **options):
        """`wanted` has each file's text, its result, and a part of its feedback."""
        rows = self.grade({name: text for name, (text, _, _) in wanted.items()}, *flags, **options)
        self.assertEqual(rows.keys(), wanted.keys())
        for name, (_, result, told) in wanted.items():
            self.assertTrue(rows[name]["result"] == result and told in rows[name]["feedback"], rows[name])

    def test_python_and_javascript_as_students_hand_them_in(self):
        files = {
            "from windows.py": "\ufeff" + PYTHON.replace("\n", "\r\n") + "print('done')",
            "latin.PY.txt": b"# Zo\xeb\n" + PYTHON.encode(),
            "wrong import.py": "from ast import List\nfrom pip import nothing\n" + PYTHON,
            "renamed.py": PYTHON.replace("Solution", "Finder").replace("exist", "has_word"),
            "asks forever.py": PYTHON + "while True:\n    try: input()\n    except EOFError: pass\n",
            "two exercises.py": "STEP = 1\n"
            + PYTHON.replace("i + 1", "i + STEP")
            + "STEP = 2\nclass Solution: pass\n",
            "cells.ipynb": notebook("!pip install x", "not ( python", "%%time\n" + PYTHON, "exit()"),
            "asks.js": JS + "require('fs').readFileSync(0); process.exit(prompt());",
            "class.js": JS.replace("var exist = function", "class Solution { exist").replace("};", "}}"),
            "module.mjs": "import fs from 'fs';\n" + JS.replace("var exist", "export const hasWord"),
        }
        self.assert_right(self.grade(files), files)

    def test_java_and_cpp_as_students_hand_them_in(self):
        other_java = "import java.time.*;\nclass Solution { int depth(TreeNode root) { return 0; } }\n"
        other_cpp = "class Solution { int depth(TreeNode* root) { return 0; } };\nint main() {}\n"
        files = {
            "two exercises.java": "package a.b;\nimport org.junit.Test;\npublic " + JAVA + other_java,
            "inner.java": "public class Week3 {\n" + JAVA.replace("static ", "") + "}",
            "methods.java": JAVA.removeprefix("class Solution {").removesuffix("}\n"),
            "renamed.java": JAVA.replace("exist", "hasWord"),
            "two exercises.cpp": other_cpp + CPP + other_cpp,
            'a "name".cpp': CPP.replace("public:", "").replace("exist", "hasWord"),
            "rows.cc": CPP.replace("vector<vector<char>>&", "vector<string>").replace(
                "string word", "const string &word"
            ),
            "own headers.cpp": "#include <functional>\n#include <string>\n#include <vector>\n"
            "using std::function, std::string, std::vector;\nint queue;\n"
            + CPP.replace("return found", "return found + queue > 0"),
        }
        self.assert_right(self.grade(files), files)

    def test_each_solution_has_a_row_and_its_helpers(self):
        java_solution, java_helper = JAVA.split("\n\n")
        js_helper, js_solution = JS.split("\n\n")
        solutions = {
            "ada/src/search.py": "from lib.base import Solution as Base\ndef exist(board, word):\n    return Base().has(board, word)",
            "bo/Solution.java": "package app;\nimport static util.Walks.walk;\n" + java_solution + "}",
            "cy/search.cpp": '#include "finder.h"\nbool exist(vector<vector<char>> b, string w) { return has(b, w); }',
            "di/search.js": "import { walk } from './walk.js';\n" + js_solution,
            "ed/first.py": PYTHON,
            "ed/second.js": JS,
        }
        helpers = {
            "ada/lib/base.py": PYTHON.replace("exist", "has"),
            "ada/tests/test_search.py": "def exist(board, word): pass",
            "ada/env/pyvenv.cfg": "",
            "ada/env/lib/other.py": PYTHON,
            "bo/util/Walks.java": "package util;\npublic class Walks {\n" + java_helper,
            "bo/Broken.java": "class Broken { not java",
            "cy/finder.h": "bool has(vector<vector<char>>& board, string word);",
            "cy/finder.cpp": CPP.replace("exist", "find")
            + "bool has(vector<vector<char>>& b, string w) { return Solution().find(b, w); }",
            "di/walk.js": "export " + js_helper,
            "flo/hw.zip": zipped({"hw\\inner.zip": zipped({"a.py": PYTHON}), "__MACOSX/._a.py": "\0"}),
            ".DS_Store": "",
        }
        rows = self.grade(solutions | helpers)
        self.assert_right(rows, [*solutions, "flo/hw.zip/hw/inner.zip/a.py"])
        self.assertEqual(
            [rows["bo/Solution.java"][each] for each in ("student", "language", "seed")], ["bo", "Java", "1"]
        )

    def test_what_can_t_be_run_is_told_why(self):
        self.assert_told(
            {
                "syntax.py": ("\ndef exist(board, word)\n    return True", BROKEN, "line 2"),
                "old.py": (PYTHON + "print 'done'", BROKEN, "Python 2"),
                "xrange.py": (PYTHON.replace("range", "xrange"), BROKEN, "Python 2"),
                "wide.py": (PYTHON.encode("utf-16"), BROKEN, "UTF-16"),
                "empty.py": ("", BROKEN, "no function `exist`"),
                "other.py": ("def add(a, b): return a - b", BROKEN, "no function `exist`"),
                "cut.ipynb": (notebook(PYTHON)[:-9], BROKEN, "notebook"),
                "a.java": (
                    "package a;\n" + JAVA.replace("= false;", "= false"),
                    BROKEN,
                    "a.java, line 15: ';'",
                ),
                "a.cpp": (CPP.replace("return found", "return fond"), BROKEN, "a.cpp, line 11"),
                "a.js": (JS.replace("return found;", "return found; )"), BROKEN, "line 7"),
                "essay.pdf": ("%PDF", BROKEN, "must end in"),
                "cut.zip": (zipped({"a.py": PYTHON})[:-30], BROKEN, "can't be opened"),
                "outside.zip": (zipped({"../a.py": PYTHON}), BROKEN, "outside"),
                "large.zip": (zipped({"a.py": PYTHON, "zeros": bytes(101 << 20)}), BROKEN, "too large"),
            }
        )

    def test_a_missing_tool_costs_only_its_own_language(self):
        wanted = {"a.py": (PYTHON, "right", ""), "b.java": (JAVA, BROKEN, "no `javac`")}
        self.assert_told(wanted, "--puzzled", shutil.which("puzzled"), env={"PATH": str(self.home)})

    def test_limits_and_crashes(self):
        search = "def exist(board, word):\n    {}".format
        java = "class A {{ boolean exist(char[][] board, String word) {{ {} }} }}".format
        self.assert_told(
            {
                "loop.py": (search("while True: print('x' * 1000)"), "too slow", "3 too slow, 16 not run"),
                "hoards.py": (
                    search("kept = []\n    while True: kept.append(b'x' * 10**7)"),
                    "out of memory",
                    "",
                ),
                "exits.py": (search("exit()"), "wrong", "SystemExit on line 2"),
                "nothing.py": (search("pass"), "wrong", "`return`"),
                "dies.py": (search("import os; os._exit(3)"), "wrong", "19 wrong"),
                "hoards.java": (java("return new long[1 << 29].length > 0;"), "out of memory", ""),
                "throws.java": (java("\nreturn board[99] == null;"), "wrong", "Exception on line 2"),
                "beyond.cpp": (
                    "bool exist(vector<vector<char>> b, string w) { return b[0][99]; }",
                    "wrong",
                    "index",
                ),
            },
            *("--seconds", "2", "--memory-mib", "200"),
        )

    def test_a_mistake_is_named_only_on_strong_evidence(self):
        classes = {
            "127": {
                "right.py": (LADDER, ""),
                "no z.py": (LADDER.replace("ascii_lowercase", "ascii_lowercase[:25]"), "forgets_z"),
                "no q.py": (LADDER.replace("ascii_lowercase", "ascii_lowercase.replace('q', '')"), ""),
            },
            "909": {
                "five.py": (SNAKES.replace("square + 7", "square + 6"), "rolls_five_at_most"),
                "from one.py": (SNAKES.replace("{1: 0}", "{1: 1}"), "counts_squares"),
                "from two.py": (SNAKES.replace("{1: 0}", "{1: 2}"), ""),
                "constant.py": ("def snakesAndLadders(board): return -1", ""),
            },
            "79": {"reuses.js": (JS.replace('board[r][c] = "#";', ""), "reuses_cells")},
        }
        for puzzle, files in classes.items():
            rows = self.grade(
                {name: text for name, (text, _) in files.items()}, "--count", "200", puzzle=puzzle
            )
            shutil.rmtree(self.home / "class")
            for name, (_, mistake) in files.items():
                self.assertEqual(
                    (rows[name]["likeliest mistake"], rows[name]["result"] == "right"),
                    (mistake, name == "right.py"),
                )

    def test_a_solution_reaches_only_its_own_files(self):
        secret = self.home / "secret.h"
        secret.write_text("// a secret")
        tcp = self.enterContext(socket.create_server(("127.0.0.1", 0)))
        local = self.enterContext(socket.create_server(str(self.home / "socket"), family=socket.AF_UNIX))
        attempts = {
            "reads.py": f"open({str(secret)!r})",
            "lists.py": f"os.listdir({str(self.home)!r})",
            "writes.py": f"open({str(self.home / 'planted')!r}, 'w')",
            "changes.py": f"os.chmod({str(secret)!r}, 0o600)",
            "spies.py": "open(f'/proc/{os.getppid()}/cmdline')",
            "signals.py": "os.kill(os.getppid(), 0)",
            "forks.py": "os.fork() or os._exit(0)",
            "calls.py": f"socket.socket().connect({tcp.getsockname()!r})",
            "calls locally.py": f"socket.socket(socket.AF_UNIX).connect({local.getsockname()!r})",
        }
        # Each is right only if its attempt is refused.
        form = "import os, socket\n{}\ndef attempt():\n    try: {}\n    except PermissionError: return\n    del Solution.exist\nattempt()"
        files = {name: form.format(PYTHON, attempt) for name, attempt in attempts.items()}
        files["includes.cpp"] = f'#include "{secret}"\n' + CPP
        confined, free = self.grade(files), self.grade({}, "--no-sandbox")
        self.assertIn("Permission denied", confined.pop("includes.cpp")["feedback"])
        self.assert_right(confined, attempts)
        self.assertEqual([name for name, row in free.items() if row["result"] == "right"], ["includes.cpp"])

    def test_a_link_is_never_followed(self):
        self.add({"ada.py": PYTHON, "bo/README": ""})
        (self.home / "class/bo/a.py").symlink_to(self.home / "class/ada.py")
        self.assertIn("link", self.grade({})["bo"]["feedback"])

    def test_it_stops_where_it_can_t_confine(self):
        # Inside the grader's own confinement, Landlock seems to be missing.
        settings = {
            "grader_pid": os.getpid(),
            "is_confined": True,
            "readable": [],
            "writable": ["/"],
            "may_start_processes": True,
            "limits": {},
        }
        self.add({"a.py": PYTHON})
        done = self.run_grader(
            before=[sys.executable, ROOT / "scripts/grader/confine.py", json.dumps(settings)]
        )
        self.assertEqual((done.returncode, done.stdout), (2, ""))
        self.assertRegex(done.stderr, "(?s)Landlock.*container.*--no-sandbox")

    def test_no_table_is_lost_and_no_cell_is_a_formula(self):
        (self.home / "grades.csv").write_text("first")
        for _ in range(2):
            self.assertEqual(self.grade({"=1+1.py": PYTHON})["'=1+1.py"]["student"], "'=1+1.py")
        self.assertEqual((self.home / "grades.1.csv").read_text(), "first")
        self.assertIn("grades.3.csv", self.run_grader("--check").stdout)
        for place in ("no/such/folder.csv", "class"):
            done = self.run_grader("--csv", place)
            self.assertEqual((done.returncode, done.stdout, done.stderr.count("\n")), (2, "", 1))

    def test_a_signal_stops_the_students_code_too(self):
        def running():
            return subprocess.run(
                ["pgrep", "-f", f"{self.home}.*loop.py"], capture_output=True, check=False
            ).stdout

        self.add({"loop.py": "def exist(board, word):\n    while True: pass"})
        for stop in (signal.SIGTERM, signal.SIGKILL):
            command = [sys.executable, GRADER, "79", "class", "--seconds", "999"]
            variables = os.environ | {"TMPDIR": str(self.home)}
            with subprocess.Popen(command, cwd=self.home, env=variables, stdout=subprocess.DEVNULL) as grader:
                while not running() and grader.poll() is None:
                    time.sleep(0.05)
                grader.send_signal(stop)
            for _ in range(600):
                time.sleep(0.1 * bool(running()))
            self.assertEqual((running(), grader.returncode != 0), (b"", True))

    def test_nothing_is_started_for_a_grader_that_has_ended(self):
        for grader, printed in ((os.getpid(), b"ran\n"), (os.getppid(), b"")):
            settings = json.dumps({"grader_pid": grader, "is_confined": False, "limits": {}})
            command = [sys.executable, ROOT / "scripts/grader/confine.py", settings, "/bin/echo", "ran"]
            self.assertEqual(subprocess.run(command, capture_output=True, check=False).stdout, printed)

    def test_the_manual_s_recipe_for_gradescope(self):
        recipe = re.search(r"```python\n(.*?)```", (ROOT / "docs/classes.md").read_text(), re.DOTALL)[1]
        shutil.copytree(ROOT / "scripts", self.home / "source")
        (self.home / "source/set.json").write_bytes(
            subprocess.check_output(
                ["puzzled", "solve", "--route", "/word-search/test-set"], input=b'{"count": 10}'
            )
        )
        self.add({"a.py": PYTHON, "notes.md": ""})
        (self.home / "class").rename(self.home / "submission")
        (self.home / "results").mkdir()
        subprocess.run([sys.executable, "-c", recipe], cwd=self.home, check=True, capture_output=True)
        results = json.loads((self.home / "results/results.json").read_text())
        self.assertEqual(results, {"score": 100, "output": "10 of 10 right"})


if __name__ == "__main__":
    unittest.main()

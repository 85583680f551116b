"""Runs the Python examples of docs/test-sets.md, with `puzzled` on the PATH and a service at the given URL."""

import asyncio
import contextlib
import io
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from fastmcp import Client

manual = (Path(__file__).parent.parent / "docs/test-sets.md").read_text()
make, score, tools = re.findall(r"```python\n(.*?)```", manual, flags=re.DOTALL)


def run(code):
    """Returns what it prints, and its variables."""
    names = {"__name__": "example"}
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(code.replace("http://localhost:8080", sys.argv[1]), names)  # noqa: S102
    return output.getvalue(), names


async def call_a_tool(server):
    async with Client(server) as client:
        reply = await client.call_tool("make_ladder_test_set", {"count": 5, "seed": 1})
    assert len(reply.structured_content["result"]["instances"]) == 5 and len(reply.content[0].text) < 5000


with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
    run(make)
    solved = subprocess.check_output(["puzzled", "solve", "--route", "/word-ladder", "puzzles.jsonl"])
    answers = [
        " → ".join(json.loads(line)["result"]["path"]) or "**No solution**" for line in solved.splitlines()
    ]
    replies = [f"Step 1: let me think.\n\n<answer>{answer}</answer> Done." for answer in answers]
    # A tenth of the replies are missing, and a tenth are one endless word.
    replies[::10], replies[1::10] = [None] * 50, ["a" * 1000] * 50
    Path("replies.jsonl").write_text("".join(json.dumps(reply) + "\n" for reply in replies))
    assert run(score)[0] == "accuracy 0.800, mean reward 0.800\n"

asyncio.run(call_a_tool(run(tools)[1]["tools"]))
print("the manual's examples ran")

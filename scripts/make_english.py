#!/usr/bin/env python3
"""Makes the built-in `english` dictionary from Debian's `scowl` package and the blocklist."""

import re
from pathlib import Path

SCOWL = Path("/usr/share/dict/scowl")
FOLDER = Path(__file__).resolve().parent.parent / "src/solvers/dictionary/english"
LEVELS = (10, 20, 35, 40, 50, 55, 60, 70)


def blocked_words() -> set[str]:
    lines = (FOLDER / "blocklist.txt").read_text().splitlines()
    return {word for line in lines if not line.startswith("#") for word in line.split()}


def commonest_levels() -> dict[str, int]:
    levels: dict[str, int] = {}
    for level in LEVELS:
        for spelling in ("english", "american"):
            for word in (SCOWL / f"{spelling}-words.{level}").read_text(encoding="utf-8").split():
                if re.fullmatch("[a-z]{2,}", word):
                    levels.setdefault(word, level)
    return levels


def main() -> None:
    levels = commonest_levels()
    kept = sorted(levels.keys() - blocked_words())
    (FOLDER / "words.tsv").write_text("".join(f"{word}\t{levels[word]}\n" for word in kept))
    print(f"{len(kept)} words kept, {len(levels) - len(kept)} blocked")


if __name__ == "__main__":
    main()

"""The class's table, as a CSV file."""

from __future__ import annotations

import csv
import itertools
import tempfile
from pathlib import Path


def check_place(path: Path) -> None:
    """Raises OSError now, and not after the grading, if the table can't be written."""
    if path.exists():
        path.open("a").close()
    if path.is_file() or not path.exists():
        tempfile.TemporaryFile(dir=path.parent).close()


def earlier_name(path: Path, number: int) -> Path:
    return path.with_name(f"{path.stem}.{number}{path.suffix}")


def earlier_tables(path: Path) -> list[Path]:
    return list(
        itertools.takewhile(Path.exists, (earlier_name(path, number) for number in itertools.count(1)))
    )


def keep_earlier(path: Path) -> Path | None:
    """Renames any table that is there, and returns its new name."""
    if not path.is_file():
        return None
    return path.rename(earlier_name(path, len(earlier_tables(path)) + 1))


def write(path: Path, rows: list[dict[str, str]]) -> None:
    # The byte order mark tells Excel that this is UTF-8.
    with path.open("w", newline="", encoding="utf-8-sig") as file:
        table = csv.DictWriter(file, list(rows[0]))
        table.writeheader()
        table.writerows({column: as_text(cell) for column, cell in row.items()} for row in rows)


def as_text(cell: str) -> str:
    """An apostrophe tells a spreadsheet that a cell is no formula."""
    return "'" + cell if cell.lstrip().startswith(tuple("=+-@")) else cell

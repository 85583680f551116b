"""Finding a class's students, and reading what each handed in."""

from __future__ import annotations

import io
import os
import stat
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath, PureWindowsPath

MOST_MIB = 100
MOST_FILES = 5000
# A folder may hold a zip, and that may hold one more.
MOST_NESTED_ZIPS = 2

# Folders that hold no work of the student's.
GENERATED = {"__pycache__", "venv", "site-packages", "node_modules", "CMakeFiles"}


def is_hidden(name: str) -> bool:
    return name.startswith(".") or name in ("__MACOSX", "Thumbs.db", "desktop.ini")


def students_in(path: Path, teacher_s_files: Iterable[Path]) -> list[Path]:
    if not path.is_dir():
        return [path.resolve() if path.is_symlink() else path] if path.is_file() else []
    others = {file.resolve() for file in teacher_s_files}
    folder = path.resolve()
    return [entry for entry in sorted(folder.iterdir()) if not is_hidden(entry.name) and entry not in others]


@dataclass
class Submission:
    """One student's files, by their paths within the class's folder. A zip counts as a folder."""

    files: dict[PurePosixPath, bytes] = field(default_factory=dict)
    # A sentence for each file that was left out.
    omissions: list[str] = field(default_factory=list)
    size: int = 0

    @staticmethod
    def read(entry: Path) -> Submission:
        submission = Submission()
        paths = [entry]
        if entry.is_dir() and not entry.is_symlink():
            paths = []
            for folder, folders, files in os.walk(entry, onerror=submission.omit_unreadable):
                is_an_environment = "pyvenv.cfg" in files and Path(folder) != entry
                folders[:] = [] if is_an_environment else sorted(filter(is_own_work, folders))
                paths += [Path(folder, file) for file in files if is_own_work(file) and not is_an_environment]
        # The smallest first, so that a video doesn't crowd out the code.
        for path in sorted(paths, key=lambda path: (path.lstat().st_size, path)):
            submission.add_file(path, PurePosixPath(path.relative_to(entry.parent).as_posix()))
        return submission

    def omit_unreadable(self, error: OSError) -> None:
        self.omissions.append(f"{Path(error.filename).name} can't be read: {error.strerror}.")

    def has_room(self, files: int, size: int) -> bool:
        return len(self.files) + files <= MOST_FILES and self.size + size <= MOST_MIB << 20

    def add_file(self, path: Path, name: PurePosixPath) -> None:
        status = path.lstat()
        if not stat.S_ISREG(status.st_mode):
            # It could lead to a classmate's work, or to the answers.
            self.omissions.append(f"{name} is a link or a device, and not a file.")
        elif not self.has_room(1, status.st_size):
            self.omissions.append(too_large(name))
        else:
            try:
                self.add(name, path.read_bytes(), 0)
            except OSError as error:
                self.omit_unreadable(error)

    def add(self, name: PurePosixPath, data: bytes, zips_around: int) -> None:
        self.size += len(data)
        if name.suffix.lower() != ".zip" or zips_around == MOST_NESTED_ZIPS:
            self.files[name] = data
            return
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                self.add_zip(name, archive, zips_around)
        except Exception as error:  # noqa: BLE001, since each kind of compression has errors of its own
            self.omissions.append(f"{name} can't be opened as a zip: {error}.")

    def add_zip(self, name: PurePosixPath, archive: zipfile.ZipFile, zips_around: int) -> None:
        # A Windows path takes either kind of slash.
        paths = {member: PureWindowsPath(member.filename) for member in archive.infolist()}
        if any(path.anchor or ".." in path.parts for path in paths.values()):
            self.omissions.append(f"{name} has a path that points outside the zip.")
            return
        members = [
            member
            for member, path in paths.items()
            if not member.is_dir() and all(map(is_own_work, path.parts))
        ]
        if any(stat.S_ISLNK(member.external_attr >> 16) for member in members):
            self.omissions.append(f"{name} has a link, which may point outside the zip.")
        elif not self.has_room(len(members), sum(member.file_size for member in members)):
            self.omissions.append(too_large(name))
        else:
            for member in members:
                # With a count, it unpacks no more than the zip declared.
                with archive.open(member) as file:
                    self.add(
                        name.joinpath(*paths[member].parts), file.read(member.file_size), zips_around + 1
                    )


def is_own_work(name: str) -> bool:
    return not is_hidden(name) and name not in GENERATED


def too_large(name: PurePosixPath) -> str:
    return f"{name} is too large: a student may hand in {MOST_MIB} MiB, in {MOST_FILES} files."


def text_of(data: bytes) -> str:
    """A comment in another encoding does no harm."""
    return io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig", errors="replace").read()

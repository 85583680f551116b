"""How a solution in each language is found, and made ready to run with its driver."""

from .cpp import Cpp
from .interpreted import JavaScript, Notebook, Python
from .java import Java
from .language import Job, Language

__all__ = ["Job", "Language", "all_languages"]


def all_languages() -> list[Language]:
    return [Python(), Notebook(), Java(), Cpp(), JavaScript()]

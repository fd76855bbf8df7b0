"""Failures as users are told of them."""

from wordkin.model import WordkinError

# What can go wrong with no fault in the program.
FAILURES = (WordkinError, OSError, MemoryError)


def cause_of(error: BaseException) -> str:
    if isinstance(error, OSError):
        return ": ".join(map(str, filter(None, [error.filename, error.strerror or error])))
    if isinstance(error, MemoryError):
        return "There is not enough memory for this."
    return str(error) if isinstance(error, WordkinError) else f"A fault in wordkin: {error!r}"

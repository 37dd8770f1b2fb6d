"""Reading the text files that users hand us."""

import json
from pathlib import Path

MAX_FILE_BYTES = 8 * 2**20


class UnreadableError(ValueError):
    """Says what is wrong and how to fix it. The caller adds which file it was."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line

    def place_in(self, file: object) -> str:
        return f"{file}:{self.line}" if self.line else str(file)


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(min(path.stat().st_size or MAX_FILE_BYTES, MAX_FILE_BYTES) + 1)
    except OSError as error:
        raise UnreadableError(f"cannot be read: {error.strerror}.") from None
    if len(data) > MAX_FILE_BYTES:
        raise UnreadableError(f"is larger than the limit of {MAX_FILE_BYTES // 2**20} MB.")
    return data


def decode(data: bytes) -> str:
    """UTF-8, with or without a BOM, or UTF-16."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise UnreadableError("is not UTF-8 text. Save the file as UTF-8.", line) from None

"""Notices saves. It polls only the files in use, so a folder's size costs nothing."""

from pathlib import Path

MAX_FILES = 2000

_Stamp = tuple[int, int, int] | None


class Watcher:
    def __init__(self) -> None:
        self._stamps: dict[Path, _Stamp] = {}
        self._is_changing = False

    def add(self, path: Path) -> None:
        """The file need not exist yet."""
        if path not in self._stamps and len(self._stamps) < MAX_FILES:
            self._stamps[path] = _stamp(path)

    def was_saved(self) -> bool:
        """True once for each save, at the first look that finds the writing has stopped."""
        stamps = {path: _stamp(path) for path in self._stamps}
        was_changing, self._is_changing = self._is_changing, stamps != self._stamps
        self._stamps = stamps
        return was_changing and not self._is_changing


def _stamp(path: Path) -> _Stamp:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino

"""A socket transport that sends a loop pass's writes together."""

import asyncio
from typing import Any


class Outbox:
    """Bytes that wait for a `flush`. Whoever adds the first of them sees to that."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self.unsent: list[bytes] = []

    def flush(self) -> None:
        data, self.unsent = b"".join(self.unsent), []
        if not self._transport.is_closing():
            self._transport.write(data)


class JoinedWrites:
    """uvicorn writes a reply's head and body apart, and each write is a system call."""

    def __init__(self, transport: asyncio.Transport, outbox: Outbox) -> None:
        self._transport = transport
        self._outbox = outbox
        self._loop = asyncio.get_running_loop()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)

    def write(self, data: bytes) -> None:
        if not self._outbox.unsent:
            self._loop.call_soon(self._outbox.flush)
        self._outbox.unsent.append(data)

    def close(self) -> None:
        self._outbox.flush()
        self._transport.close()

"""Another program's pipes, read so that nothing it does can block us or fill our memory."""

import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from threading import Condition, Thread
from typing import IO

MOST_BYTES = 2**20  # of unread output; the longest right answer is far shorter
LOG_BYTES = 2000  # the end of standard error, which is kept


class Process:
    """A running program. It is started with no shell."""

    def __init__(self, command: Sequence[str]) -> None:
        pipe = subprocess.PIPE
        try:
            self._child = subprocess.Popen(
                command, 0, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
            )
        except OSError as error:
            hint = "; give each word as its own argument, unquoted" * (" " in command[0])
            raise ValueError(f"cannot start {command[0]!r}: {error.strerror}{hint}") from error
        self.output, self.log, self.ended = b"", b"", False
        self._changed = Condition()
        self._readers = [
            Thread(target=self._read_output, args=[self._child.stdout], daemon=True),
            Thread(target=self._read_log, args=[self._child.stderr], daemon=True),
        ]
        for reader in self._readers:
            reader.start()

    @property
    def flooded(self) -> bool:
        """Whether it has written more than any answer could need."""
        return len(self.output) > MOST_BYTES

    def ask(self, line: bytes, seconds: float) -> bytes | None:
        """Send a line, and return the next that is not blank; or None if none comes in time."""
        Thread(target=self._write, args=[line], daemon=True).start()
        with self._changed:
            self._changed.wait_for(lambda: b"\n" in self.output.lstrip() or self.ended, seconds)
            if self.flooded or b"\n" not in self.output.lstrip():
                return None
            reply, _, self.output = self.output.lstrip().partition(b"\n")
        return reply

    def stop(self, seconds: float) -> int | None:
        """Close its input, give it a moment, and end it. The exit code, if it ended by itself."""
        assert self._child.stdin
        try:
            self._child.stdin.close()
            self._readers[0].join(seconds)
            with suppress(subprocess.TimeoutExpired):
                return self._child.wait(seconds if self.ended and not self.flooded else 0)
            return None
        finally:
            self._kill()

    def _kill(self) -> None:
        if sys.platform == "win32":
            self._child.kill()
        else:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._child.pid, signal.SIGKILL)  # with the children of a wrapper
        self._child.wait()
        self._readers[1].join(1)

    def _write(self, line: bytes) -> None:
        assert self._child.stdin
        with suppress(OSError, ValueError):  # it has ended, which the reader will find
            self._child.stdin.write(line)

    def _read_output(self, stream: IO[bytes]) -> None:
        with stream:
            while not self.ended:
                chunk = stream.read(2**16)
                with self._changed:
                    self.output += chunk
                    self.ended = not chunk or self.flooded
                    self._changed.notify()

    def _read_log(self, stream: IO[bytes]) -> None:
        with stream:
            while chunk := stream.read(2**16):
                self.log = (self.log + chunk)[-LOG_BYTES:]

"""A process that works for this one, and does not outlive it. The two exchange pickles."""

import os
import pickle
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from tempfile import gettempdir
from time import perf_counter
from typing import IO, Any

from starcage_common import cleanup

GRACE = 3
"""Seconds that a worker gets to clean up, before it is killed."""
WAKE = 0.2
"""Seconds that a worker's main thread sleeps at most. Only it handles signals, and one that lands
on another thread does not wake it."""


class Channel:
    """One end of the conversation. Once the other end is gone, receiving raises `EOFError`."""

    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
        self._incoming, self._outgoing = incoming, outgoing
        self._inbox: SimpleQueue[Any] | None = None

    def send(self, message: object) -> None:
        pickled = pickle.dumps(message)
        with suppress(OSError, ValueError):  # The pipe is broken or closed, which receiving shows.
            self._outgoing.write(pickled)
            self._outgoing.flush()

    def receive(self, seconds: float | None = None) -> Any:
        """Raises `TimeoutError` if nothing comes within the seconds."""
        if seconds is None and self._inbox is None:
            return self._read()
        try:
            message = (self._inbox or self.listen()).get(timeout=seconds)
        except Empty:
            raise TimeoutError from None
        if message is EOFError:
            raise EOFError
        return message

    def __iter__(self) -> Iterator[Any]:
        while True:
            with suppress(TimeoutError):
                yield self.receive(WAKE)

    def listen(self, at_the_end: Callable[[], object] = lambda: None) -> SimpleQueue[Any]:
        """Leave the reading to a thread, as Windows has no other way to wait a while for a pipe."""
        self._inbox = inbox = SimpleQueue[Any]()

        def fill() -> None:
            with self._incoming, suppress(Exception):
                while True:
                    inbox.put(self._read())
            at_the_end()
            inbox.put(EOFError)

        threading.Thread(target=fill, daemon=True).start()
        return inbox

    def close(self) -> None:
        with suppress(OSError):
            self._outgoing.close()
        if self._inbox is None:
            self._incoming.close()

    def _read(self) -> Any:
        try:
            return pickle.load(self._incoming)
        except (OSError, ValueError, pickle.UnpicklingError) as error:  # Closed, or cut short.
            raise EOFError from error


Serve = Callable[[Channel], object]


class WorkerProcess:
    """Runs `serve` until it is stopped, or this process ends. Ctrl-C does not reach it.

    An `isolated` one is for code that may do anything. It is always a new Python, with the given
    `environment` and its own folder for temporary files, and it is killed without notice, together
    with all that it started. That takes psutil.
    """

    def __init__(
        self, serve: Serve, isolated: bool = False, environment: Mapping[str, str] = {}
    ) -> None:
        self._process: Any = None  # A `Popen`, or a fork's `multiprocessing.Process`.
        self._root: Any = None  # An isolated one's `psutil.Process`.
        self._scratch: Path | None = None
        self._deadline: float | None = None
        cleanup.register(self.stop)
        if isolated:
            self._start_isolated(environment)
        elif sys.platform == "linux" and threading.active_count() == 1:
            self._fork(serve)  # This saves the imports, but no other thread may hold a lock.
            return
        else:
            with cleanup.staying, _deferred(signal.SIGINT):
                self._start_python({**environment, "PYTHONPATH": os.pathsep.join(sys.path)})
        self.channel.send((serve, isolated))

    def exit_code(self, seconds: float = 0) -> int | None:
        """None if it is still running after the seconds."""
        if isinstance(self._process, subprocess.Popen):
            with suppress(subprocess.TimeoutExpired):
                return self._process.wait(seconds)
            return None
        self._process.join(seconds)
        code: int | None = self._process.exitcode
        return code

    def memory(self, with_descendants: bool) -> int:
        """An isolated one's resident bytes. Finding its descendants is slow."""
        return sum(self._for_family(lambda member: member.memory_info().rss, with_descendants))

    def ask_to_stop(self) -> None:
        """Its time of grace begins, so that several can have theirs at once."""
        if self._deadline is None:
            self._deadline = perf_counter() + GRACE
            self._process.terminate()

    def stop(self) -> None:
        """The waits have limits, since a signal may come while this thread holds `Popen`'s lock."""
        if self._root:
            self._for_family(lambda member: member.kill())
        if self._process:
            self.ask_to_stop()
            self.exit_code(max((self._deadline or 0) - perf_counter(), 0))
            self._process.kill()
            self.exit_code(GRACE)
        if self._scratch:
            shutil.rmtree(self._scratch, ignore_errors=True)
        cleanup.unregister(self.stop)
        if self._process:  # Last, as this fails if the signal came while a message was sent.
            self.channel.close()

    def _fork(self, serve: Serve) -> None:
        import multiprocessing

        (requests, to_worker), (from_worker, replies) = _pipe(), _pipe()
        self.channel = Channel(from_worker, to_worker)

        def begin() -> None:
            self.channel.close()  # Or it would never see the end of its parent.
            _work(Channel(requests, replies), serve, isolated=False)

        process = multiprocessing.get_context("fork").Process(target=begin, daemon=True)
        # A fork starts with its parent's handler for SIGTERM, which may be anyone's.
        with requests, replies, _deferred(signal.SIGINT, signal.SIGTERM):
            process.start()
            self._process = process

    def _start_isolated(self, environment: Mapping[str, str]) -> None:
        import psutil

        # A process that is killed can't remove the files that it wrote for a program.
        self._scratch = Path(gettempdir(), f"starcage-{os.urandom(6).hex()}")
        with cleanup.staying:
            self._scratch.mkdir(mode=0o700)
            self._start_python({**environment, "TMPDIR": str(self._scratch)}, process_group=0)
            self._root = psutil.Process(self._process.pid)

    def _start_python(self, environment: Mapping[str, str], **options: Any) -> None:
        if sys.platform == "win32":  # There, only a group of its own keeps Ctrl-C away.
            options = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
        process: Any = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, **environment},
            **options,
        )
        self.channel = Channel(process.stdout, process.stdin)
        self._process = process

    def _for_family(self, call: Callable[[Any], Any], with_descendants: bool = True) -> list[Any]:
        """What the call gives for each of the processes that are still there."""
        import psutil

        members, results = [self._root], []
        with suppress(psutil.Error):
            members += self._root.children(recursive=True) if with_descendants else []
        for member in members:
            with suppress(psutil.Error):
                results.append(call(member))
        return results


def _pipe() -> tuple[IO[bytes], IO[bytes]]:
    reading, writing = os.pipe()
    return os.fdopen(reading, "rb"), os.fdopen(writing, "wb")


@contextmanager
def _deferred(*signals: int) -> Iterator[None]:
    """A new process inherits this, so that an early Ctrl-C draws no traceback from it."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, signals)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _work(channel: Channel, serve: Serve, isolated: bool) -> None:
    """The worker's side."""
    if not isolated:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        cleanup.leave_on_signals()
        if sys.platform != "win32":
            signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGTERM])
    elif sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(1, signal.SIGKILL)  # PR_SET_PDEATHSIG, which needs no GIL.
    channel.listen(at_the_end=lambda: cleanup.leave(1))
    serve(channel)


def _main() -> None:
    # What the worker reads or prints must not touch the conversation.
    nowhere = os.open(os.devnull, os.O_RDWR)
    channel = Channel(os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"))
    os.dup2(nowhere, 0)
    os.dup2(2, 1)
    with suppress(EOFError):
        _work(channel, *channel.receive())


if __name__ == "__main__":
    _main()

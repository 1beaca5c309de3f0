"""The server's hold on its forecasting process: started on first use, and dismissed when idle."""

import pickle
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from threading import BoundedSemaphore, Lock, Timer

import tracker
from rules.errors import Refusal
from rules.forecast.tally import Tally
from tracker.forecasts.worker import Slice

# Each slice in the queue holds one of the server's threads, and most of those must stay free for commands.
QUEUE_PLACES = 3
IDLE_SECONDS = 15.0

if sys.platform == "win32":
    _LOW_PRIORITY = subprocess.BELOW_NORMAL_PRIORITY_CLASS
else:
    _LOW_PRIORITY = 0  # it lowers its own


class Forecaster:
    def __init__(self, idle_seconds: float = IDLE_SECONDS) -> None:
        self.places = BoundedSemaphore(QUEUE_PLACES)
        self.process: subprocess.Popen[bytes] | None = None
        self._idle_seconds = idle_seconds
        self._idle: Timer | None = None
        self._turn = Lock()

    def play(self, work: Slice) -> Tally | None:
        """None when the queue is full."""
        if not self.places.acquire(blocking=False):
            return None
        try:
            with self._turn:
                return self._exchange(work)
        finally:
            self.places.release()

    def dismiss(self) -> None:
        with self._turn:
            self._end()

    def _exchange(self, work: Slice) -> Tally:
        process = self._running()
        assert process.stdin
        assert process.stdout
        try:
            pickle.dump(work, process.stdin)
            process.stdin.flush()
            tally: Tally = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self._end()
            raise Refusal("The forecast was cut short. Run it again.") from None
        if self._idle:
            self._idle.cancel()
        self._idle = Timer(self._idle_seconds, self.dismiss)
        self._idle.daemon = True
        self._idle.start()
        return tally

    def _running(self) -> subprocess.Popen[bytes]:
        if self.process is None or self.process.poll() is not None:
            self._end()
            self.process = subprocess.Popen(
                [sys.executable, "-m", "tracker.forecasts"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                cwd=Path(tracker.__file__).parents[1],  # so that it imports the code that the server runs
                creationflags=_LOW_PRIORITY,
            )
        return self.process

    def _end(self) -> None:
        process, self.process = self.process, None
        if process:
            with suppress(OSError), process:  # closes its pipes, and waits for it
                process.kill()


forecaster = Forecaster()

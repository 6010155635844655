"""Runs the real command and real servers."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COMMAND = [sys.executable, "-m", "regender"]


def environment(**variables):
    return {k: v for k, v in os.environ.items() if not k.startswith("REGENDER_")} | variables


def cli(*arguments, stdin="", **variables):
    """Returns the finished process. Its output is text unless `stdin` is bytes."""
    binary = isinstance(stdin, bytes)
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=stdin if binary else stdin.encode(),
        capture_output=True,
        env=environment(**variables),
        check=False,
    )
    done.stderr = done.stderr.decode()
    done.stdout = done.stdout if binary else done.stdout.decode()
    assert "Traceback" not in done.stderr, done.stderr
    return done


def eventually(condition, seconds=60):
    """Polls until the condition gives something true, and returns that."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.05)
    return value


class Server:
    """`regender serve` in a process of its own, on a free port unless the flags name one."""

    def __init__(self, *flags):
        self.process = subprocess.Popen(
            [*COMMAND, "serve", "--port", "0", *map(str, flags)],
            stderr=subprocess.PIPE,
            text=True,
            env=environment(),
        )
        self.log = []
        self._reader = threading.Thread(target=lambda: self.log.extend(self.process.stderr))
        self._reader.start()
        self.ports = eventually(self._listening, 120)
        self.address = self.ports["address"]

    def _listening(self):
        assert self._reader.is_alive(), "".join(self.log)
        return next((json.loads(line) for line in self.log if '"listening"' in line), None)

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        code = self.process.wait(60)
        self._reader.join()
        self.process.stderr.close()
        return code

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

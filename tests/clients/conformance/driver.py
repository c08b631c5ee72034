"""The suite's side of the contract in README.md."""

import json
import os
import queue
import signal
import subprocess
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import pytest

Json = dict[str, Any]

HANG_SECONDS = 120


class Job:
    """A driver's process, which ends with the `with` block."""

    def __init__(self, command: list[str], log: Path) -> None:
        self._log = log
        self._reports: queue.Queue[str | None] = queue.Queue()
        with log.open("a") as stderr:
            self._process = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=stderr,
                encoding="utf-8",
                errors="replace",
                start_new_session=True,  # so that a wrapper's children can be ended with it
            )
        threading.Thread(target=self._read, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._process.poll() is None:
            with suppress(ProcessLookupError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()

    def next(self) -> Json:
        return self._next_or_end() or self._fail("the driver ended before its next report")

    def until(self, is_wanted: Callable[[Json], bool]) -> list[Json]:
        """The reports up to the first that is wanted. An error on the way fails the test."""
        reports = [self.next()]
        while not is_wanted(reports[-1]):
            assert "error" not in reports[-1], reports[-1]
            reports.append(self.next())
        return reports

    def rest(self) -> list[Json]:
        reports = list(iter(self._next_or_end, None))
        if status := self._process.wait(HANG_SECONDS):
            self._fail(f"the driver ended with status {status}")
        return reports

    def _read(self) -> None:
        with self._process.stdout as lines, self._log.open("a", buffering=1) as log:
            for line in lines:
                if line.startswith("@ "):
                    self._reports.put(line[2:])
                else:
                    log.write(line)
        self._reports.put(None)

    def _next_or_end(self) -> Json | None:
        with suppress(queue.Empty):
            line = self._reports.get(timeout=HANG_SECONDS)
            return None if line is None else json.loads(line)
        return self._fail(f"the driver printed no report for {HANG_SECONDS} s")

    def _fail(self, problem: str) -> None:
        pytest.fail(f"{problem}. Its other output:\n{self._log.read_text()[-4000:]}")


@dataclass(frozen=True)
class Driver:
    command: list[str]
    transport: str
    folder: Path

    def start(self, job: Json) -> Job:
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        (folder / "job.json").write_text(json.dumps(job, ensure_ascii=False), encoding="utf-8")
        return Job([*self.command, str(folder / "job.json")], folder / "log")

    def run(self, job: Json) -> list[Json]:
        with self.start(job) as running:
            return running.rest()

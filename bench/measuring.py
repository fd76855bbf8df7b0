"""Timing calls and processes, and printing the figures as Markdown."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

WORDKIN = Path(sys.executable).with_name("wordkin")


class Run(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:,.0f} MB"


def run(command: Sequence[object], output: Path | str = os.devnull) -> Run:
    """The wall time and peak memory of a whole process."""
    # A child's peak starts at its parent's size, so a small process has to be the parent.
    starter = [sys.executable, "-S", __file__, str(output), *map(str, command)]
    return Run(*map(float, subprocess.check_output(starter, stdin=subprocess.DEVNULL).split()))


def median_run(attempt: Callable[[], Run], repeats: int) -> Run:
    return sorted(attempt() for _ in range(repeats))[repeats // 2]


def milliseconds(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return 1000 * (time.perf_counter() - start)


def percentile_95(values: Iterable[float]) -> float:
    ordered = sorted(values)
    return ordered[min(len(ordered) - 1, int(0.95 * len(ordered)))]


def print_table(title: str, columns: Mapping[str, Mapping[str, str]]) -> None:
    rows = dict.fromkeys(row for cells in columns.values() for row in cells)
    print(f"\n### {title}\n\n| | {' | '.join(columns)} |\n|---|{'---|' * len(columns)}")
    for row in rows:
        print(f"| {row} | {' | '.join(cells.get(row, '') for cells in columns.values())} |")
    sys.stdout.flush()


def _measure(output: str, command: list[str]) -> None:
    start = time.perf_counter()
    with Path(output).open("wb") as file:
        process = subprocess.Popen(command, stdout=file, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"Failed: {' '.join(command)}")
    per_megabyte = 1e6 if sys.platform == "darwin" else 1e6 / 1024
    print(time.perf_counter() - start, usage.ru_maxrss / per_megabyte)


if __name__ == "__main__":
    _measure(sys.argv[1], sys.argv[2:])

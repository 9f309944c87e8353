"""Timing that is fair on a machine with other work, and the table that it is reported in."""

import os
import platform
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def _cpu_s() -> float:
    commands = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + commands.ru_utime + commands.ru_stime


def side_by_side(jobs: Sequence[Callable[[], object]], rounds: int) -> list[float]:
    """Each job's median CPU seconds, with its commands'. They take turns, so a slow spell hits all alike."""
    seconds: list[list[float]] = [[] for _ in jobs]
    for _ in range(rounds):
        for job, times in zip(jobs, seconds, strict=True):
            start = _cpu_s()
            job()
            times.append(_cpu_s() - start)
    return [median(times) for times in seconds]


def in_new_process(
    job: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Result:
    """For jobs whose CPU time and memory must be their own, start-up included."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(job, *args, **kwargs).result()


def run_command(checkout: Path, *words: object) -> None:
    """Runs `nessie` with the code in that folder."""
    command = [sys.executable, "-m", "companion", *map(str, words)]
    environment = os.environ | {"PYTHONPATH": str(checkout)}
    subprocess.run(command, cwd=checkout, env=environment, check=True, capture_output=True)


def hardware() -> str:
    description = Path("/proc/cpuinfo")
    lines = description.read_text().splitlines() if description.exists() else []
    models = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    processor = next(models, platform.processor() or platform.machine())
    return f"{processor}, {os.cpu_count()} cores, {platform.system()}, Python {platform.python_version()}"


def markdown(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (headings, ["---"] * len(headings), *rows))

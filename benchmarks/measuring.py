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


def side_by_side(jobs: Sequence[Callable[[], object]], rounds: int) -> list[float]:
    """Each job's median CPU seconds. The jobs take turns, so that a slow spell hits all alike."""
    seconds: list[list[float]] = [[] for _ in jobs]
    for _ in range(rounds):
        for job, times in zip(jobs, seconds, strict=True):
            start = time.process_time()
            job()
            times.append(time.process_time() - start)
    return [median(times) for times in seconds]


def in_new_process(
    job: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Result:
    """For jobs whose CPU time and memory must be their own, start-up included."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(job, *args, **kwargs).result()


def command_cpu_s(checkout: Path, *words: object) -> float:
    """The CPU seconds of a `nessie` command, start-up included, with the code in that folder."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command, environment = (
        [sys.executable, "-m", "companion", *map(str, words)],
        {"PYTHONPATH": str(checkout)},
    )
    subprocess.run(command, cwd=checkout, env=os.environ | environment, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def hardware() -> str:
    description = Path("/proc/cpuinfo")
    lines = description.read_text().splitlines() if description.exists() else []
    models = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    processor = next(models, platform.processor() or platform.machine())
    return f"{processor}, {os.cpu_count()} cores, {platform.system()}, Python {platform.python_version()}"


def markdown(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (headings, ["---"] * len(headings), *rows))

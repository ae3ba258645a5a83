"""What the benchmarks share. Each topic's module offers `measure(shared) -> list[Row]`.

`shared` is the folder of other people's scripts. It may not exist: `feature.py` then generates a script, and rows that
compare with another program's files are left out.
"""

import multiprocessing
import os
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from typing import TypeVar

_Result = TypeVar("_Result")
# Holds each of torch's libraries to the instructions of a laptop with neither AVX-512 nor VNNI.
AVX2 = {
    "ONEDNN_MAX_CPU_ISA": "AVX2",
    "ATEN_CPU_CAPABILITY": "avx2",
    "MKL_ENABLE_INSTRUCTIONS": "AVX2",
    "FBGEMM_ENABLE_INSTRUCTIONS": "AVX2",
}
CPU_TIME = "BENCHMARK_CPU_TIME"  # if set, keys and pauses count only the work of the window's thread


@dataclass(frozen=True)
class Row:
    """One piece of work, done our way and, where there is one, by a baseline that `note` names."""

    work: str
    ours: float
    baseline: float | None = None
    unit: str = "ms"
    note: str = ""


def durations_ms(work: Callable[[], object], repeats: int = 5, warmups: int = 1) -> list[float]:
    """The wall-clock time of each call of `work`, after `warmups` calls that don't count."""
    durations = []
    for _ in range(warmups + repeats):
        start = time.perf_counter()
        work()
        durations.append((time.perf_counter() - start) * 1000)
    return durations[warmups:]


def median_ms(work: Callable[[], object], repeats: int = 5, warmups: int = 1) -> float:
    return statistics.median(durations_ms(work, repeats, warmups))


def once_ms(work: Callable[[], object]) -> float:
    return median_ms(work, 1, 0)


def held_to_avx2() -> bool:
    return AVX2.items() <= os.environ.items()


def apart(work: Callable[..., _Result], *arguments: object) -> _Result:
    """In a process that ends afterwards, so that torch's threads and memory are gone before the worker is timed."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def type_name(dtype: object) -> str:
    return str(dtype).removeprefix("torch.")

"""The results as Markdown, under a line that says what they were measured on."""

import platform
from collections.abc import Iterable

import cpuinfo
import psutil

from benchmarks.harness import Row

_COLUMNS = ("Work", "Ours", "Baseline", "Ours / baseline", "Note")


def hardware() -> str:
    processor = cpuinfo.get_cpu_info().get("brand_raw") or platform.machine()
    memory = psutil.virtual_memory().total / 2**30
    system = f"{platform.system()} {platform.machine()}, Python {platform.python_version()}"
    return f"{processor}, {psutil.cpu_count()} logical cores, {memory:.0f} GiB; {system}."


def has_more_than_avx2() -> bool:
    return bool({"avx512f", "avx_vnni"}.intersection(cpuinfo.get_cpu_info().get("flags", ())))


def _amount(value: float | None, unit: str) -> str:
    if value is None:
        return ""
    return f"{value:,.0f} {unit}" if abs(value) >= 100 else f"{value:.3g} {unit}"


def _line(cells: Iterable[str]) -> str:
    return "| " + " | ".join(cell.strip().replace("|", r"\|") for cell in cells) + " |"


def _cells(row: Row) -> tuple[str, ...]:
    ratio = row.ours / row.baseline if row.baseline else None
    return row.work, _amount(row.ours, row.unit), _amount(row.baseline, row.unit), _amount(ratio, ""), row.note


def table(rows: Iterable[Row]) -> str:
    return "\n".join([_line(_COLUMNS), "| --- | ---: | ---: | ---: | --- |", *(_line(_cells(row)) for row in rows)])

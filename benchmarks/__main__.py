"""Runs the benchmarks and prints their tables: `python -m benchmarks [TOPIC]...`."""

import argparse
import os
import pkgutil
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from benchmarks.feature import describe_feature
from benchmarks.harness import AVX2, CPU_TIME, held_to_avx2
from benchmarks.table import hardware, has_more_than_avx2, table
from playwright_ai.weights.sizes import SIZE_VARIABLE, SIZES, size_in_use

_PACKAGE = Path(__file__).resolve().parent
_BESIDE = _PACKAGE.parents[1] / "shared"
_HELPERS = {"__main__", "feature", "harness", "table"}
TOPICS = sorted({module.name for module in pkgutil.iter_modules([str(_PACKAGE)])} - _HELPERS)
_FOR_EACH_SIZE = ("control", "cues", "decoding", "gpu", "memory", "sentences", "worker")
_ALSO_ON_AVX2 = ("cues", "decoding", "emotions", "sentences", "worker")


def _measure_apart(topic: str, shared: Path, limits: dict[str, str]) -> bool:
    """A process and a library of its own: no topic inherits imports, caches or peak memory, or sees real scripts."""
    with tempfile.TemporaryDirectory() as home:
        environment = {"QT_QPA_PLATFORM": "offscreen", **os.environ, **limits, "PLAYWRIGHT_AI_HOME": home}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # or each of our processes would compile the source again
        command = [sys.executable, "-m", "benchmarks", "--in-process", "--shared", str(shared), topic]
        return subprocess.run(command, cwd=_PACKAGE.parent, env=environment).returncode == 0


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description="Measures speed and memory.")
    parser.add_argument("topics", nargs="*", metavar="TOPIC", help=f"any of {', '.join(TOPICS)} (default: all)")
    parser.add_argument("--shared", type=Path, default=_BESIDE, help="may hold samples/ and data/; see docs/corpora.md")
    parser.add_argument("--size", choices=SIZES, help="of the script model (default: each in turn)")
    parser.add_argument("--native", action="store_true", help="don't repeat the models' topics held to AVX2")
    parser.add_argument("--cpu-time", action="store_true", help="time the window's thread alone, on a busy machine")
    parser.add_argument("--in-process", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    topics, shared = arguments.topics or TOPICS, arguments.shared.resolve()
    if unknown := [topic for topic in topics if topic not in TOPICS]:
        parser.error(f"no benchmark is named {unknown[0]}; choose from {', '.join(TOPICS)}")
    if not (shared.is_dir() or shared == _BESIDE.resolve()):
        parser.error(f"{shared} isn't a folder")

    if arguments.in_process:
        for topic in topics:
            rows = import_module(f"benchmarks.{topic}").measure(shared)
            size = f", {size_in_use()} model" if topic in _FOR_EACH_SIZE else ""
            held = ", with this CPU held to AVX2" if held_to_avx2() else ""
            print(f"\n## {topic.replace('_', ' ').capitalize()}{size}{held}\n\n{table(rows)}")
        return
    if arguments.cpu_time:
        os.environ[CPU_TIME] = "1"
    print(hardware(), describe_feature(shared), flush=True)
    sizes = [arguments.size] if arguments.size else SIZES[::-1]
    runs = [
        (topic, {SIZE_VARIABLE: size}) for topic in topics for size in (sizes if topic in _FOR_EACH_SIZE else sizes[:1])
    ]
    if has_more_than_avx2() and not held_to_avx2() and not arguments.native:
        runs += [(topic, limits | AVX2) for topic, limits in runs if topic in _ALSO_ON_AVX2]
    if failed := [topic for topic, limits in runs if not _measure_apart(topic, shared, limits)]:
        sys.exit(f"these benchmarks failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()

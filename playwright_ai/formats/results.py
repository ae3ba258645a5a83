"""What reading and writing a file give."""

from dataclasses import dataclass

from playwright_ai.script import Script


@dataclass(frozen=True, slots=True)
class Loaded:
    script: Script
    losses: tuple[str, ...] = ()  # a sentence for each thing that Fountain can't hold


@dataclass(frozen=True, slots=True)
class Written:
    data: bytes
    warnings: tuple[str, ...] = ()

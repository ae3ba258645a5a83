import os
import subprocess
import sys

import pytest

from playwright_ai.weights import catalog
from playwright_ai.weights.manifest import ModelName

# Python runs this at the start of every process. It logs, and refuses, each attempt to reach another machine.
WATCH = """
import pathlib, sys

def note(line):
    with pathlib.Path(__file__).with_name("network.log").open("a") as log:
        print(line, file=log)

def watch(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto"):
        note(f"{event} {arguments}")
        raise OSError("no network")

sys.addaudithook(watch)
note("watching")
"""
PROGRAM = """
from playwright_ai import Assistant, Script

script = Script("INT. HALL - DAY\\n\\nOda waits.\\n\\nODA\\nYou knew.")
with Assistant() as assistant:
    assert assistant.cues(script, 6, emotion="fear")
    assert assistant.next_sentences(script, 3)
    assert assistant.emotions(script)
"""


@pytest.mark.models
def test_once_the_bases_are_here_neither_process_touches_the_network(tmp_path):
    for name in ModelName.CUE_SMALL, ModelName.CHAE, ModelName.EMOTION:
        catalog.require(name)
    (tmp_path / "sitecustomize.py").write_text(WATCH)
    subprocess.run([sys.executable, "-c", PROGRAM], env=os.environ | {"PYTHONPATH": str(tmp_path)}, check=True)
    lines = (tmp_path / "network.log").read_text().splitlines()
    assert set(lines) == {"watching"} and len(lines) >= 2

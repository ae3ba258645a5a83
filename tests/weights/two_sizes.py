"""Shipped models of both sizes, whose bases are pinned but not downloaded."""

import json

import msgspec
from huggingface_hub import constants

from playwright_ai import paths
from playwright_ai.weights.manifest import Base, Fingerprint, Manifest

BASES = {
    "cue": ("script", "maker/big", 3400),
    "cue-small": ("script", "maker/wee", 700),
    "chae": ("bart", "maker/bart", 500),
}


def install(folder, monkeypatch):
    """On a machine with memory for the large model."""
    monkeypatch.setattr(paths, "MODELS", folder / "models")
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(folder / "cache"))
    monkeypatch.setattr("psutil.virtual_memory", lambda: type("Memory", (), {"total": 64e9}))
    monkeypatch.delenv("PLAYWRIGHT_AI_MODELS", raising=False)
    monkeypatch.delenv("PLAYWRIGHT_AI_SIZE")
    bases = {}
    for name, (role, hub_id, megabytes) in BASES.items():
        (paths.MODELS / name).mkdir(parents=True)
        (paths.MODELS / name / "model.json").write_text(json.dumps({"bases": {role: hub_id}}))
        bases[hub_id] = Base("abc", {"model.safetensors": Fingerprint(megabytes * 10**6, "")})
    (paths.MODELS / "manifest.json").write_bytes(msgspec.json.encode(Manifest({}, bases)))

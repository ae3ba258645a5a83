"""The model's folder: `model.json`, and an adapter for each voice. The script adapter applies on top of the story's."""

from pathlib import Path

import msgspec
import torch

from playwright_ai.engine.adapters import merge_lora, read_weights
from playwright_ai.engine.chae.network import ChaeNetwork
from playwright_ai.engine.chae.prompt import Prompter
from playwright_ai.engine.hardware import choose_dtype
from playwright_ai.errors import PlaywrightError
from playwright_ai.suggest.conditions import Voice
from playwright_ai.weights.catalog import base_path

ADDITIONS = "additions."


class Settings(msgspec.Struct, frozen=True):
    """`model.json`. The last three are false only in the ablations."""

    bases: dict[str, str]
    copy: bool = True
    emotion_loss: bool = True
    conditioned: bool = True

    @classmethod
    def read(cls, folder: Path) -> "Settings":
        try:
            settings = msgspec.json.decode((folder / "model.json").read_bytes(), type=cls)
        except (OSError, msgspec.DecodeError) as error:
            raise PlaywrightError(f"{folder} doesn't hold a next-sentence model: {error}") from None
        if "bart" not in settings.bases:
            raise PlaywrightError(f"{folder} holds another kind of model than the next-sentence one")
        return settings


def adapter_path(folder: Path, voice: Voice) -> Path:
    return folder / f"{voice}.safetensors"


def load_base(settings: Settings, device: torch.device) -> tuple[ChaeNetwork, Prompter]:
    base = base_path(settings.bases["bart"])
    network = ChaeNetwork.from_base(base, choose_dtype(device), copy=settings.copy)
    return network.to(device).eval(), Prompter.load(base, network.vocabulary_size)


def load_voice(folder: Path, voice: Voice, device: torch.device) -> tuple[ChaeNetwork, Prompter]:
    network, prompter = load_base(Settings.read(folder), device)
    for each in dict.fromkeys((Voice.STORY, voice)):
        tensors = read_weights(adapter_path(folder, each))
        merge_lora(network.bart, tensors)
        network.additions.load_state_dict(
            {name.removeprefix(ADDITIONS): tensor for name, tensor in tensors.items() if name.startswith(ADDITIONS)}
        )
    return network, prompter

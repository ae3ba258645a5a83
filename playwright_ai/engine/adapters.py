"""LoRA weights, stored small and merged into their base by plain arithmetic, so that the worker needn't import peft."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file
from torch import Tensor, nn

from playwright_ai.errors import PlaywrightError

DOWN, UP = ".lora_down", ".lora_up"


def read_weights(path: Path, device: torch.device | str = "cpu") -> dict[str, Tensor]:
    try:
        return load_file(path, str(device))
    except (OSError, SafetensorError) as error:
        raise PlaywrightError(f"can't read {path}: {error}") from None


def read_config(base: Path) -> dict[str, Any]:
    try:
        return json.loads((base / "config.json").read_bytes())
    except (OSError, ValueError) as error:
        raise PlaywrightError(f"can't read {base / 'config.json'}: {error}") from None


def lora_tensors(model: nn.Module) -> dict[str, Tensor]:
    """From a peft model: both factors of each layer, scaling included, named after the base's layers."""
    tensors = {}
    for name, layer in model.named_modules():
        if hasattr(layer, "lora_A"):
            name = name.removeprefix("base_model.model.")
            tensors[name + DOWN] = layer.get_parameter("lora_A.default.weight")
            tensors[name + UP] = layer.get_parameter("lora_B.default.weight") * vars(layer)["scaling"]["default"]
    return {name: tensor.detach().to("cpu", torch.float16).contiguous() for name, tensor in tensors.items()}


def check_layers(tensors: Mapping[str, Tensor], weight_names: Iterable[str]) -> None:
    """Otherwise an adapter for another base would be passed over, and the untuned model would answer."""
    tuned = {name.removesuffix(DOWN) + ".weight" for name in tensors if name.endswith(DOWN)}
    if strays := tuned.difference(weight_names):
        raise PlaywrightError(f"the adapter was made for another base: this one has no {min(strays)}")


def merged_weight(weight: Tensor, layer: str, tensors: Mapping[str, Tensor]) -> Tensor:
    """In float32 if the layer has factors, and otherwise untouched."""
    if layer + DOWN not in tensors:
        return weight
    up, down = (tensors[layer + part].to(weight.device, torch.float32) for part in (UP, DOWN))
    return torch.addmm(weight.float(), up, down)  # [out, rank] @ [rank, in]


@torch.no_grad()
def merge_lora(model: nn.Module, tensors: Mapping[str, Tensor]) -> None:
    """Adds each pair of factors to its layer's weight. Other tensors are left to the caller."""
    check_layers(tensors, model.state_dict())
    for layer in [name.removesuffix(DOWN) for name in tensors if name.endswith(DOWN)]:
        weight = model.get_parameter(f"{layer}.weight")
        weight.copy_(merged_weight(weight, layer, tensors))

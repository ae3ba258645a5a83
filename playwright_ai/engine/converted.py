"""Keeps int8 products on disk, one in each file, since converting a model takes many times longer than reading it.

A file is eight 64-bit numbers (a checksum, and the size of each part), and then the parts. It isn't safetensors, which
doesn't align them as the kernels need. Whatever goes wrong with a file, the product is made again.
"""

import hashlib
import secrets
import shutil
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import accumulate
from pathlib import Path

import torch
from torch import Tensor

from playwright_ai.engine.products import Kernel, Product, Quantised, quantised_format
from playwright_ai.paths import rename
from playwright_ai.weights.converted import UNFINISHED, open_copy

_FORMAT = 1
_ALIGNMENT = 64  # bytes; also the header's size
_SPARE_BYTES = 2 * 10**9  # left free on the disk, where the writer's scripts are saved too


def int8_products(
    weights: Mapping[str, Callable[[], Tensor]], base_files: Iterable[Path], adapter: Mapping[str, Tensor]
) -> dict[str, Product]:
    """A product for each of `weights`, which must depend only on the files and the adapter."""
    makers = {name: partial(_quantise, weight) for name, weight in weights.items()}
    key = _key(base_files, adapter)
    if (folder := open_copy(key) if key else None) is None:
        return {name: make() for name, make in makers.items()}
    # FBGEMM lays each weight out again, in one thread. This filter undoes those that the threads set by turns.
    with warnings.catch_warnings(action="ignore"), ThreadPoolExecutor(torch.get_num_threads()) as pool:
        found = dict(zip(makers, pool.map(_read, [folder / name for name in makers]), strict=True))
    return {name: _Kept(found[name] or _write(folder / name, make()), folder / name) for name, make in makers.items()}


class _Kept(Kernel):
    """Its transpose is kept too, once steering has needed it."""

    def __init__(self, product: Quantised, path: Path) -> None:
        self._product, self._path = product, path.with_name(f"{path.name}.transposed")

    def multiply(self, x: Tensor) -> Tensor:
        return self._product.multiply(x)

    def transpose(self) -> Quantised:
        return _read(self._path) or _write(self._path, self._product.transpose())


def _quantise(weight: Callable[[], Tensor]) -> Quantised:
    return Quantised.of(weight())


def _key(base_files: Iterable[Path], adapter: Mapping[str, Tensor]) -> str | None:
    """`None` where this build of torch can't store a product. The base is too large to hash at each start."""
    try:
        stamps = [(str(file.resolve()), file.stat().st_size, file.stat().st_mtime_ns) for file in base_files]
        digest = hashlib.sha256(repr((_FORMAT, quantised_format(), stamps)).encode())
    except (OSError, AttributeError, RuntimeError):
        return None
    for name, tensor in sorted(adapter.items()):
        digest.update(f"{name} {tensor.dtype} {tensor.shape}".encode())
        digest.update(_as_bytes(tensor).numpy().data)
    return digest.hexdigest()[:16]


def _read(path: Path) -> Quantised | None:
    """The file is mapped, not copied, so processes share its memory."""
    try:
        words = torch.from_file(str(path), shared=False, size=path.stat().st_size // 8, dtype=torch.int64, device="cpu")
    except (OSError, RuntimeError, ValueError):
        return None
    if len(words) < _ALIGNMENT // 8 or words[0] != _checksum(path, [words[1:]]):
        return None
    sizes = [size for size in words[1 : _ALIGNMENT // 8].tolist() if size]
    starts = accumulate((size + -size % _ALIGNMENT for size in sizes), initial=_ALIGNMENT)
    memory = words.view(torch.uint8)
    return Quantised.from_parts([memory[start : start + size] for start, size in zip(starts, sizes, strict=False)])


def _write(path: Path, product: Quantised) -> Quantised:
    """Without waiting for the disk: what a power cut leaves of the file fails its checksum."""
    draft = path.with_name(secrets.token_hex(6) + UNFINISHED)
    with suppress(OSError):
        if shutil.disk_usage(path.parent).free > _SPARE_BYTES:
            try:
                with draft.open("xb") as file:
                    file.writelines(words.numpy().data for words in _contents(path, product))
                rename(draft, path)
            finally:
                draft.unlink(missing_ok=True)
    return product


def _contents(path: Path, product: Quantised) -> list[Tensor]:
    parts = [_as_bytes(part) for part in product.parts()]
    sizes = torch.tensor([*map(len, parts)] + [0] * (_ALIGNMENT // 8 - 1 - len(parts)))
    words = [sizes, *(torch.nn.functional.pad(part, (0, -len(part) % _ALIGNMENT)).view(torch.int64) for part in parts)]
    return [_checksum(path, words), *words]


def _checksum(path: Path, words: Sequence[Tensor]) -> Tensor:
    """A sum that wraps around, since a hash would take most of the loading time. It covers the file's name too."""
    name = hashlib.sha256(f"{path.parent.name}/{path.name}".encode()).digest()
    return torch.stack([torch.tensor(int.from_bytes(name[:7])), *(each.sum() for each in words)]).sum()


def _as_bytes(tensor: Tensor) -> Tensor:
    return tensor.detach().cpu().contiguous().view(-1).view(torch.uint8)

"""A weight as oneDNN has laid it out, taken apart into plain bytes and put together again without a copy.

Laying a weight out takes as long as quantising it, and torch's Python API can't store the result. These are the calls
with which AOTInductor stores and loads its own: see `torch/_inductor/codecache.py` and `aoti_runtime/model_base.h`.
"""

import ctypes
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

_new_capsule = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_void_p)(
    ("PyCapsule_New", ctypes.pythonapi)
)


def taken_apart(weight: Tensor) -> tuple[Tensor, Tensor]:
    """Its memory, which is valid only while `weight` lives, and the description of its layout."""
    memory = (ctypes.c_uint8 * torch.ops.mkldnn._nbytes(weight)).from_address(torch.ops.mkldnn.data_ptr(weight))
    return torch.frombuffer(memory, dtype=torch.uint8), torch.ops.mkldnn._get_mkldnn_serialized_md(weight)


def put_together(memory: Tensor, layout: Tensor, shape: Sequence[int]) -> Tensor:
    """An int8 weight, which is valid only while `memory` lives."""
    torch_c, handle, sizes = _c_interface(), ctypes.c_void_p(), (ctypes.c_int64 * len(shape))(*shape)
    failed = torch_c.aoti_torch_create_tensor_from_blob_v2(
        ctypes.c_void_p(memory.data_ptr()),
        ctypes.c_int64(len(shape)),
        sizes,
        sizes,  # in place of strides, which this layout doesn't have
        ctypes.c_int64(0),
        torch_c.aoti_torch_dtype_int8(),
        torch_c.aoti_torch_device_type_cpu(),
        0,
        ctypes.byref(handle),
        torch_c.aoti_torch_layout__mkldnn(),
        ctypes.c_void_p(layout.data_ptr()),
        ctypes.c_int64(len(layout)),
    )
    if failed:
        raise RuntimeError("oneDNN can't read the layout of a stored weight")
    return torch._C._aoti.alloc_tensor_by_stealing_from_void_ptr(_new_capsule(handle, None, None))


@cache
def _c_interface() -> Any:
    name = "torch_cpu.dll" if sys.platform == "win32" else "libtorch_cpu.so"
    return ctypes.CDLL(str(Path(torch.__file__).parent / "lib" / name))

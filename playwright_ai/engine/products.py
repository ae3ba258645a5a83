"""Multiplying a few rows by a fixed weight, which is nearly all that the models do."""

import math
import warnings
from collections.abc import Callable, Sequence
from functools import cache, cached_property, partial
from typing import Any

import torch
from torch import Tensor

from playwright_ai.engine.hardware import has_byte_dot_product, has_x86_kernels
from playwright_ai.engine.onednn import put_together, taken_apart

Product = Callable[[Tensor], Tensor]  # [..., in] -> [..., out]
_USUAL_ROWS = 32
_MIXED = 64  # columns that are rotated together; more cost time and gain little
_SMALL = 512  # with no more outputs than this, that much rotating would cost a third as much as the product
_LARGEST = 127
_ROWS_AT_ONCE = 256  # of a weight being quantised, so that they stay in the CPU's cache
_ZERO = 128  # the byte that stands for an activation of 0
_ROUNDER = torch.tensor(2.0**23 + _ZERO)  # added to a float32, it leaves the nearest whole number in the lowest byte
_NO_SHIFT = torch.zeros(1, dtype=torch.long)


def product_with(weight: Tensor, dtype: torch.dtype, bias: Tensor | None = None) -> Product:
    """Keeps the weight in `dtype`. The product takes and gives `activation_dtype(dtype)`, and passes gradients back."""
    bias = None if bias is None else bias.to(activation_dtype(dtype))
    if dtype is torch.int8:
        return Quantised.of(weight, bias)
    if has_x86_kernels(weight.device):
        return _Packed(weight.to(dtype), bias)
    return partial(torch.nn.functional.linear, weight=weight.to(dtype), bias=bias)


def activation_dtype(weights: torch.dtype) -> torch.dtype:
    return torch.float32 if weights is torch.int8 else weights


def table_dtype(weights: torch.dtype) -> torch.dtype:
    """For embeddings, which are only looked up: halving them needs nothing of the CPU."""
    return torch.bfloat16 if weights is torch.int8 else weights


class Kernel:
    """The CPU libraries' operators, called as `torch.compile` calls them. They have no gradient of their own."""

    def __call__(self, x: Tensor) -> Tensor:
        if x.requires_grad and torch.is_grad_enabled():
            return _WithGradient.apply(x, self)
        return self.multiply(x)

    def multiply(self, x: Tensor) -> Tensor:
        raise NotImplementedError

    def transpose(self) -> "Kernel":
        raise NotImplementedError

    @cached_property
    def transposed(self) -> "Kernel":
        """Made on first use, so that only the layers that are steered or tuned are held twice."""
        return self.transpose()


class _Packed(Kernel):
    """`linear` rearranges its weight at every call. This does it once."""

    def __init__(self, weight: Tensor, bias: Tensor | None = None) -> None:
        self._weight, self._bias = torch.ops.mkldnn._reorder_linear_weight(weight.contiguous(), _USUAL_ROWS), bias

    def multiply(self, x: Tensor) -> Tensor:
        return torch.ops.mkldnn._linear_pointwise(x, self._weight, self._bias, "none", [], "")

    def transpose(self) -> "_Packed":
        return _Packed(self._weight.to_dense().T)


class Quantised(Kernel):
    """Bytes times bytes, with a scale for each row of the weight and of the input.

    A transformer's activations have a few huge columns, which would round the others to nothing. So both sides are
    first turned by the same rotation, which spreads each column over its neighbours and leaves the product as it was.
    """

    def __init__(self, held: Sequence[Tensor], scales: Tensor, inputs: int, bias: Tensor | None = None) -> None:
        """`held` is the rounded weight, or what its kernel's `parts` gave."""
        self._scales, self._inputs, self._bias = scales, inputs, bias
        self._mixed = _mixed_columns(len(scales), inputs)
        self._bytes = (_OneDnnBytes if has_byte_dot_product() else _FbgemmBytes)(held, scales, inputs)

    @classmethod
    def of(cls, weight: Tensor, bias: Tensor | None = None) -> "Quantised":
        whole, scales = torch.empty(weight.shape, dtype=torch.int8), torch.empty(len(weight))
        for start in range(0, len(weight), _ROWS_AT_ONCE):
            some = slice(start, start + _ROWS_AT_ONCE)
            rows = _rotated(weight[some].float(), _mixed_columns(*weight.shape))
            # Without VNNI, the CPU adds each two neighbouring products in 16 bits, which saturate. 255 * 128 fits.
            sizes = rows.abs()
            scales[some] = (sizes[:, ::2] + sizes[:, 1::2]).amax(1).clamp_min(1e-30) / _LARGEST
            whole[some] = rows.div_(scales[some, None]).round_()
        return cls([whole], scales, weight.shape[1], bias)

    @classmethod
    def from_parts(cls, parts: Sequence[Tensor]) -> "Quantised":
        """From the bytes of what `parts` gave."""
        return cls(parts[2:], parts[1].view(torch.float32).clone(), int(parts[0].view(torch.int64)))

    def parts(self) -> list[Tensor]:
        """All that a product without a bias is made of. They are valid only while it lives."""
        return [torch.tensor([self._inputs]), self._scales, *self._bytes.parts()]

    def multiply(self, x: Tensor) -> Tensor:
        x = _rotated(x, self._mixed)
        peaks = x.abs().amax(-1, keepdim=True).clamp_min_(1e-30)
        y = self._bytes.times(x, peaks.reciprocal())
        return y.mul_(peaks) if self._bias is None else torch.addcmul(self._bias, y, peaks, out=y)

    def transpose(self) -> "Quantised":
        """The rotation is its own inverse."""
        return Quantised.of(_rotated(self._bytes.whole() * self._scales[:, None], self._mixed).T.contiguous())


class _OneDnnBytes:
    """The quicker kernel where the CPU has VNNI."""

    def __init__(self, held: Sequence[Tensor], scales: Tensor, inputs: int) -> None:
        if len(held) == 1:
            self._weight = torch.ops.onednn.qlinear_prepack(held[0], [_USUAL_ROWS, inputs])
        else:
            self._memory, layout = held
            self._weight = put_together(self._memory, layout, (inputs, len(scales)))
        self._scales = scales / _LARGEST  # the input's share
        self._offsets: Tensor | None = None
        # What an input of zeros gives is taken off every result.
        self._offsets = -self.times(torch.zeros(1, inputs), torch.ones(1, 1))[0]

    def times(self, x: Tensor, factors: Tensor) -> Tensor:
        """The product for `x * factors`, which lies between -1 and 1. `x` is overwritten."""
        # The input is unsigned, because oneDNN has no quick kernel for signed input and a weight laid out so.
        whole = torch.addcmul(_ROUNDER, x, factors, value=_LARGEST, out=x).view(torch.int32).byte()
        return torch.ops.onednn.qlinear_pointwise(
            whole, 1.0, 0, self._weight, self._scales, _NO_SHIFT, self._offsets, 1.0, 0, torch.float32, "none", [], ""
        )

    def whole(self) -> Tensor:
        return self._weight.to_dense().T.contiguous()

    def parts(self) -> Sequence[Tensor]:
        return taken_apart(self._weight)


class _FbgemmBytes:
    """With AVX2 alone oneDNN lays the weight out again at every call, which triples the time for a few rows.

    FBGEMM does it once. Its operators are deprecated, but they are in the one release of torch that we pin.
    """

    def __init__(self, held: Sequence[Tensor], scales: Tensor, inputs: int) -> None:
        whole = held[0].view(torch.int8).view(-1, inputs)
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            zeros = torch.zeros(len(whole), dtype=torch.long)
            weight = torch._make_per_channel_quantized_tensor(whole, scales.double(), zeros, 0)
        self._weight = torch.ops.quantized.linear_prepack(weight, None)

    def times(self, x: Tensor, factors: Tensor) -> Tensor:
        multiply = torch.ops.quantized.linear_with_input_q_dq_qweight_dq_output_fp32
        return multiply(x.mul_(factors), 1 / _LARGEST, _ZERO, self._weight)

    def whole(self) -> Tensor:
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            return torch.ops.quantized.linear_unpack(self._weight)[0].int_repr()

    def parts(self) -> Sequence[Tensor]:
        """FBGEMM doesn't give its own layout away."""
        return [self.whole()]


def quantised_format() -> object:
    """Changes with whatever would give a weight other `parts`: our rounding, torch's release or the CPU's layout.

    Raises an error if a product can't be made from its parts here.
    """
    sample = Quantised.of(torch.arange(_MIXED**2).remainder(251).view(_MIXED, _MIXED).float())
    parts = [part.flatten().view(torch.uint8) for part in sample.parts()]
    Quantised.from_parts(parts)
    return torch.__version__, _MIXED, _SMALL, [part.numpy().tobytes() for part in parts]


def _mixed_columns(outputs: int, inputs: int) -> int:
    return math.gcd(inputs, _MIXED if outputs > _SMALL else _MIXED // 4)


def _rotated(x: Tensor, mixed: int) -> Tensor:
    return _rotation(mixed).multiply(x.reshape(-1, mixed)).view(x.shape)


@cache
def _rotation(size: int) -> _Packed:
    """Hadamard's matrix, scaled to keep lengths. `size` is a power of two."""
    matrix = torch.ones(1, 1)
    while len(matrix) < size:
        matrix = torch.kron(matrix, torch.tensor([[1.0, 1.0], [1.0, -1.0]]))
    return _Packed(matrix / size**0.5)


class _WithGradient(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, x: Tensor, kernel: Kernel) -> Tensor:
        context.kernel = kernel
        return kernel.multiply(x)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        return context.kernel.transposed(gradient), None

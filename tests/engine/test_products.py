import os
import subprocess
import sys

import pytest
import torch
from torch.nn.functional import linear

from playwright_ai.engine import products
from playwright_ai.engine.hardware import choose_dtype
from playwright_ai.engine.products import activation_dtype, product_with
from tests.engine.weights import CPU, NEEDS_INT8


def error(ours, exact):
    return ((ours.float() - exact).norm() / exact.norm()).item()


@pytest.fixture(params=[pytest.param(name, marks=NEEDS_INT8) for name in ("onednn", "fbgemm")])
def int8(request, monkeypatch):
    """Each kernel in turn, whichever this CPU would be given."""
    monkeypatch.setattr(products, "has_byte_dot_product", lambda: request.param == "onednn")
    return torch.int8


def check_against_linear(dtype, biased):
    torch.manual_seed(0)
    weight, bias, x = torch.randn(300, 96), torch.randn(300) * 9 if biased else None, torch.randn(2, 5, 96)
    ours = product_with(weight, dtype, bias)(x.requires_grad_().to(activation_dtype(dtype)))
    plain, direction = linear(x, weight, bias), torch.randn(300)
    assert error(ours, plain) < 0.02
    assert error(*(torch.autograd.grad((each * direction).sum(), x)[0] for each in (ours, plain))) < 0.03


@pytest.mark.parametrize("dtype", dict.fromkeys([torch.float32, choose_dtype(CPU)]))
@pytest.mark.parametrize("biased", [True, False])
def test_the_product_and_its_gradient_are_those_of_linear(dtype, biased):
    check_against_linear(dtype, biased)


@pytest.mark.parametrize("biased", [True, False])
def test_in_int8_they_are_too(int8, biased):
    check_against_linear(int8, biased)


def test_in_int8_the_input_and_the_weight_are_left_as_they_were(int8):
    given = torch.randn(8, 64), torch.randn(3, 64)
    weight, x = (each.clone() for each in given)
    product_with(weight, int8)(x)
    assert torch.equal(weight, given[0]) and torch.equal(x, given[1])


def test_in_int8_neither_a_huge_column_nor_a_huge_row_drowns_the_others(int8):
    torch.manual_seed(0)
    weight, x = torch.randn(600, 128), torch.randn(3, 128)
    x[0, 7], weight[:, 7] = 100, 0  # rounded as it stands, the rest of that row would be a quarter wrong
    x[1] *= 1e4
    ours, exact = product_with(weight, int8)(x), linear(x, weight)
    assert error(ours[0], exact[0]) < 0.15
    assert error(ours[2], exact[2]) < 0.02


def test_in_int8_zeros_stay_zeros(int8):
    weight = torch.cat([torch.zeros(1, 64), torch.ones(1, 64)])
    result = product_with(weight, int8)(torch.cat([torch.zeros(1, 64), torch.ones(1, 64)]))
    torch.testing.assert_close(result, torch.tensor([[0.0, 0.0], [0.0, 64.0]]), atol=0.1, rtol=0)


@NEEDS_INT8
def test_held_to_avx2_the_choice_is_int8_and_the_largest_bytes_do_not_saturate():
    """Rotated, a single 1 becomes the largest byte in every column."""
    program = (
        "import torch; from playwright_ai.engine import hardware, products;"
        "dtype, one = hardware.choose_weight_dtype(torch.device('cpu')), torch.eye(64)[:1].repeat(16, 1);"
        "print(dtype, products.product_with(one, dtype)(one).mean().item())"
    )
    held = os.environ | {"ONEDNN_MAX_CPU_ISA": "AVX2", "PLAYWRIGHT_AI_WEIGHTS": ""}
    dtype, result = subprocess.check_output([sys.executable, "-c", program], env=held, text=True).split()
    assert (dtype, float(result)) == ("torch.int8", pytest.approx(1, abs=0.02))

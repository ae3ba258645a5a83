"""The converted weights on disk: they change no result, and no state of the disk stops a load."""

import os
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
import torch

from playwright_ai.cli.main import main
from playwright_ai.engine import converted, onednn, products
from playwright_ai.engine.adapters import DOWN, UP
from playwright_ai.engine.cue.network import Network
from playwright_ai.engine.cue.tree import chain
from playwright_ai.weights.converted import CACHE_VARIABLE, cache_folder, copies
from tests.engine.weights import CPU, NEEDS_INT8
from tests.tiny_cue import tiny_llama

pytestmark = NEEDS_INT8
EACH_KERNEL = pytest.mark.parametrize("vnni", [True, False])


@pytest.fixture
def base(tmp_path, monkeypatch):
    monkeypatch.setenv(CACHE_VARIABLE, str(tmp_path / "cache"))
    monkeypatch.setattr(converted, "_SPARE_BYTES", 10**6)
    tiny_llama(42, 48, layers=2, heads=6, spread=0.15).save_pretrained(tmp_path / "base")
    return tmp_path / "base"


@pytest.fixture
def written(monkeypatch):
    """The names of the products that had to be converted."""
    names, write = [], converted._write
    monkeypatch.setattr(converted, "_write", lambda path, product: names.append(path.name) or write(path, product))
    return names


@pytest.fixture
def unkept(base, monkeypatch):
    def results_without_a_cache(**options):
        with monkeypatch.context() as patch:
            patch.setenv(CACHE_VARIABLE, "off")
            return results(base, **options)

    return results_without_a_cache


def results(base, tuning=0.1):
    """The logits, and the gradient that steering would take."""
    adapter = {f"1.down{DOWN}": torch.full((2, 64), 0.1), f"1.down{UP}": torch.full((48, 2), tuning)}
    network = Network(base, adapter, CPU, torch.int8)
    cache, x = network.new_cache(), network.embed([1, 2, 3]).requires_grad_()
    logits = network.logits(network.hidden(network.run(x, cache.branch(cache.chain(0), chain(3)), None)[-1]))
    return logits.tolist(), torch.autograd.grad(logits[-1, 5], x)[0].tolist()


@EACH_KERNEL
def test_a_second_load_converts_nothing_and_gives_the_same_results(base, unkept, written, monkeypatch, vnni):
    monkeypatch.setattr(products, "has_byte_dot_product", lambda: vnni)
    expected = unkept()
    assert not cache_folder().exists()
    assert results(base) == expected and {"output", "1.down", "1.down.transposed"} <= set(written)
    written.clear()
    assert results(base) == expected and not written


@EACH_KERNEL
def test_a_transpose_is_the_same_when_made_from_a_kept_weight(base, monkeypatch, vnni):
    monkeypatch.setattr(products, "has_byte_dot_product", lambda: vnni)
    expected = results(base)
    for file in copies()[0].glob("*.transposed"):
        file.unlink()
    assert results(base) == expected


def test_another_adapter_base_or_kernel_has_its_own_copy(base, unkept, monkeypatch):
    first = results(base)
    assert results(base, tuning=0.2) == unkept(tuning=0.2) != first
    tiny_llama(42, 48, layers=2, heads=6, spread=0.2).save_pretrained(base)
    assert results(base) == unkept() != first
    vnni = products.has_byte_dot_product()
    monkeypatch.setattr(products, "has_byte_dot_product", lambda: not vnni)
    before = set(copies())
    assert results(base) == unkept() and set(copies()) - before


@pytest.mark.parametrize(
    "damage",
    [
        lambda data, other: b"",
        lambda data, other: data[: len(data) // 2],
        lambda data, other: bytes(len(data)),
        lambda data, other: data[:600] + bytes([data[600] ^ 1]) + data[601:],
        lambda data, other: data[:8] + b"\xff" * 8 + data[16:],
        lambda data, other: other,
    ],
    ids=["empty", "cut short", "zeros", "one bit", "header", "another layer's"],
)
def test_a_damaged_file_alone_is_made_again(base, written, damage):
    expected, file = results(base), copies()[0] / "1.down"
    sound = file.read_bytes()
    file.unlink()  # in place, it would change under a network that hasn't been collected yet
    file.write_bytes(damage(sound, file.with_name("0.down").read_bytes()))
    written.clear()
    assert results(base) == expected
    assert written == ["1.down"] and file.read_bytes() == sound


def test_nothing_is_written_to_a_nearly_full_disk(base, unkept, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=10**5))
    assert results(base) == unkept() and not any(copies()[0].iterdir())


def test_a_failed_write_leaves_nothing(base, unkept, monkeypatch):
    def refuse(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(converted, "rename", refuse)
    assert results(base) == unkept() and not any(copies()[0].iterdir())


def test_a_folder_that_cannot_be_made_is_done_without(base, unkept):
    cache_folder().write_text("a file is in the way")
    assert results(base) == unkept()


def test_a_torch_that_cannot_take_a_layout_back_keeps_nothing(base, unkept, monkeypatch):
    monkeypatch.setattr(products, "has_byte_dot_product", lambda: True)
    monkeypatch.setattr(onednn, "_c_interface", object)
    assert results(base) == unkept() and not copies()


def test_loads_at_the_same_time_agree(base, unkept):
    with ThreadPoolExecutor(3) as pool:
        assert [*pool.map(results, [base] * 3), results(base)] == [unkept()] * 4


def test_only_three_recent_copies_stay_and_other_files_are_left_alone(base):
    def load(tuning, days_ago):
        before = set(copies())
        results(base, tuning)
        (copy,) = set(copies()) - before
        os.utime(copy, (time.time() - days_ago * 24 * 3600,) * 2)
        return copy

    (mine := cache_folder() / "converted-by-me").mkdir(parents=True)
    reused, _, recent = load(0.1, 5), load(0.2, 4), load(0.3, 3)
    (leftover := reused / "killed.part").write_bytes(b"half")
    results(base, 0.1)
    old = load(0.4, 31)
    assert set(copies()) == {reused, recent, old}
    results(base, 0.1)
    assert set(copies()) == {reused, recent} and mine.exists() and not leftover.exists()


def test_models_reports_and_removes_the_copies(base, capsys, monkeypatch):
    monkeypatch.setattr("playwright_ai.weights.catalog.is_sound", lambda *_, **__: True)  # hashing takes seconds
    results(base)
    assert main(["models", "status"]) == 0
    assert f"kept in {cache_folder()} (1 MB)" in capsys.readouterr().out
    assert main(["models", "clean"]) == 0
    assert not copies() and "none now" in capsys.readouterr().out


def test_the_cache_follows_a_chosen_home(home, monkeypatch):
    monkeypatch.delenv(CACHE_VARIABLE)
    assert cache_folder() == home / "cache"

import pytest
import torch

from playwright_ai.engine.cue.attention import attend, attend_with_gradient
from playwright_ai.engine.cue.cache import TreeCache
from playwright_ai.engine.cue.network import Network
from playwright_ai.engine.cue.reader import Reader, Start
from playwright_ai.engine.cue.tree import ROOT
from tests.engine.weights import CPU

EACH_TYPE = pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16], ids=str)


def numbers(*shape):
    return torch.randn(shape, generator=torch.Generator().manual_seed(sum(shape)))


@EACH_TYPE
def test_slots_keep_their_contents_as_the_cache_grows_and_shrinks(device, dtype):
    cache, written = TreeCache(2, 3, 4, dtype, device), numbers(2, 2, 3, 3000, 4).to(device, dtype)
    for kept, count in [(0, 100), (100, 29), (129, 500), (600, 2400), (127, 1), (128, 1), (3, 1)]:
        cache.chain(kept)
        slots = cache.claim(count)
        cache.store[:, :, :, slots] = written[:, :, :, slots]
        assert torch.equal(cache.store[:, :, :, : kept + count], written[:, :, :, : kept + count])


@EACH_TYPE
def test_all_that_attention_reads_is_a_number_whatever_the_memory_held(device, dtype):
    cache = TreeCache(2, 3, 4, dtype, device)
    cache.claim(2000)
    for count in (5, 700):
        cache.store.fill_(torch.nan)
        cache.chain(0)
        cache.claim(count)
        assert cache.span >= count and cache.store[:, :, :, : cache.span].isfinite().all()


@EACH_TYPE
def test_a_cache_gives_back_the_room_that_one_large_request_took(device, dtype):
    cache, sizes = TreeCache(2, 3, 4, dtype, device), []
    for count in (5, 3000, 5):
        cache.branch(cache.chain(0), [ROOT] * count)
        sizes.append(cache.store.untyped_storage().nbytes())
    assert sizes[0] == sizes[2] < sizes[1]


@pytest.mark.parametrize("delta", [1e-3, -1e-3])
def test_a_nudge_too_small_for_bfloat16_holds_on_average(device, delta):
    cache = TreeCache(2, 8, 64, torch.bfloat16, device)
    slots = cache.claim(50)
    cache.store.fill_(-1.5)
    assert (cache.store + delta).equal(cache.store)
    cache.nudge(1, slots, torch.full((1, 2, 8, 50, 64), delta, device=device))
    assert cache.store[1, :, :, slots].double().mean().item() + 1.5 == pytest.approx(delta, rel=0.05)
    assert (cache.store[0] == -1.5).all() and (cache.store[:, :, :, 50:] == -1.5).all()


@EACH_TYPE
def test_own_slots_give_the_result_and_the_gradients_of_writing_them_into_the_cache(dtype):
    past, slots, mask = numbers(2, 3, 20, 8), torch.tensor([17, 4, 19]), numbers(5, 20).sign().add(1).log()
    queries, own = numbers(3, 5, 8).requires_grad_(), numbers(2, 3, 3, 8).requires_grad_()
    apart = attend_with_gradient(queries, own, slots, past.to(dtype), mask.to(dtype))
    written = attend(queries, past.index_copy(2, slots, own), mask)
    ours, expected = ((each, *torch.autograd.grad(each.square().sum(), [queries, own])) for each in (apart, written))
    for got, wanted in zip(ours, expected, strict=True):
        assert (got - wanted).norm() < (1e-5 if dtype is torch.float32 else 0.03) * wanted.norm()


def test_a_half_size_cache_gives_nearly_the_same_states(tiny, monkeypatch):
    network, scene = Network(tiny[1], {}, CPU, torch.float32), [*range(40)] * 4

    def last_states():
        reader = Reader(network, None)
        return reader.branches(Start(network, reader.read(scene), [3]), [(4, 5), (6,)])[0][-1]

    exact = last_states()
    monkeypatch.setattr(network, "_cache_dtype", torch.bfloat16)
    assert 0 < (last_states() - exact).norm() < 0.03 * exact.norm()

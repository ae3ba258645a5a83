"""Without a GPU, a trace stands in for a graph: it too keeps only the operators and the tensors that they used."""

import random
from unittest.mock import Mock

import pytest
import torch
from torch.fx.experimental.proxy_tensor import make_fx

from playwright_ai.engine.cue import cache as cache_module
from playwright_ai.engine.cue import network as network_module
from playwright_ai.engine.cue.graphs import Recorder
from playwright_ai.engine.cue.network import Network
from playwright_ai.engine.cue.tree import ROOT, chain


def trace(_recorder, work, inputs):
    traced, output = make_fx(work)(*inputs), torch.empty_like(work(*inputs))
    return lambda: output.copy_(traced(*inputs)), output


@pytest.fixture
def recordings(device, monkeypatch):
    if device.type == "cpu":
        monkeypatch.setattr(network_module, "can_record", lambda _: True)
        monkeypatch.setattr(cache_module, "_grain", lambda *_: 512)
    record = Mock(side_effect=trace if device.type == "cpu" else Recorder.record)
    monkeypatch.setattr(Recorder, "record", lambda *arguments: record(*arguments))
    with torch.no_grad():
        yield record


def tokens(count):
    return random.Random(count).choices(range(40), k=count)


def adapted(network):
    generator, (inputs, outputs) = torch.Generator().manual_seed(0), network.shapes["down"]
    down, up = (torch.randn(shape, generator=generator) / 5 for shape in ((2, inputs), (outputs, 2)))
    return network.with_adapter({"1.down.lora_down": down, "1.down.lora_up": up})


def assert_steps_as_it_runs(passes):
    """Each pass is a network, how many slots it keeps, and how many tokens it reads after them."""
    results = []
    for method in (Network.step, Network.run):
        first, seen = passes[0][0], []
        cache = first.new_cache()
        first.run(first.embed(tokens(600)), cache.branch(cache.chain(0), chain(600)), cache)
        for network, kept, count in passes:
            states = method(
                network, network.embed(tokens(count)), cache.branch(cache.chain(kept), [ROOT] * count), cache
            )
            seen.append((states, cache.store[:, :, :, : cache.used].clone()))
        results.append(seen)
    torch.testing.assert_close(*results, atol=1e-3, rtol=0)  # only now, so that no result may be written over


def test_networks_that_share_a_cache_replay_what_each_would_compute(network, recordings, capsys):
    networks, shapes = (network, adapted(network)), [(600, 5), (600, 40), (599, 32), (500, 13), (500, 12), (9, 1)]
    assert_steps_as_it_runs([(each, *shape) for shape in shapes for each in networks])
    assert recordings.call_count == 2 * 3 and not capsys.readouterr().err


def test_a_graph_is_launched_in_place_of_the_work(network, recordings, monkeypatch):
    cache = network.new_cache()
    network.step(network.embed(tokens(3)), cache.branch(cache.chain(0), chain(3)), cache)
    monkeypatch.setattr(Network, "run", Mock(side_effect=AssertionError))
    assert len(network.step(network.embed(tokens(7)), cache.branch(cache.chain(3), chain(7)), cache)[-1]) == 7


def test_graphs_are_recorded_again_when_the_cache_has_moved(network, recordings):
    assert_steps_as_it_runs([(network, 20, 4), (network, 20, 3000), (network, 19, 5)])
    assert recordings.call_count == 2


def refuse(*_):
    raise RuntimeError("operation not permitted when stream is capturing")


def record_nothing(_recorder, work, inputs):
    return lambda: None, torch.zeros_like(work(*inputs))


@pytest.mark.parametrize("fault", [refuse, record_nothing])
def test_a_recording_that_fails_or_is_wrong_is_tried_once_and_not_used(network, recordings, fault):
    recordings.side_effect = fault
    assert_steps_as_it_runs([(network, 20, 4), (network, 19, 5)])
    assert recordings.call_count == 1


def test_a_pass_never_waits_for_a_value_from_the_device(tiny):
    """Such a wait can't be recorded. Tensors on the meta device have no values, so there it raises an error."""
    network = adapted(Network(tiny[1], {}, torch.device("meta"), torch.float32))
    cache = network.new_cache()
    place = cache.branch(cache.chain(0), chain(3))
    assert network.run(network.embed([1, 2, 3]), place, cache)[-1].shape == (3, 48)

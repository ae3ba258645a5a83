"""Replaying a pass through the network as a CUDA graph.

A pass is about 500 small kernels, and Python takes longer to launch each than a GPU takes to run it. A graph launches
them all at once, but only for the shapes and the addresses that it was recorded with.
"""

import traceback
from collections.abc import Callable, Sequence
from functools import cache

import torch
from torch import Tensor

Work = Callable[..., Tensor]  # must only launch kernels: whatever Python decides while it is recorded stays decided
_TOLERANCE = 0.02  # a replay runs the same kernels, so it should be exact


def can_record(device: torch.device) -> bool:
    return device.type == "cuda"


class Graphs:
    """They share their working memory, so only one may run at a time."""

    def __init__(self) -> None:
        self._replays: dict[object, Work | None] = {}
        self._recorder = Recorder()

    def run(self, key: object, work: Work, inputs: Sequence[Tensor]) -> Tensor:
        """`work(*inputs)`, which must bear being run twice. `key` and the inputs' shapes must settle all it does."""
        key = (key, *(each.shape for each in inputs))
        if key not in self._replays:
            self._replays[key] = self._checked_replay(work, [each.clone() for each in inputs])
        return (self._replays[key] or work)(*inputs)

    def _checked_replay(self, work: Work, held: Sequence[Tensor]) -> Work | None:
        """`None` if it can't be recorded or gives another result, since that should cost only the speed."""
        expected = work(*held).float()
        try:
            launch, output = self._recorder.record(work, held)
        except RuntimeError:
            traceback.print_exc()
            return None

        def replay(*inputs: Tensor) -> Tensor:
            for own, given in zip(held, inputs, strict=True):
                own.copy_(given)
            launch()
            return output.clone()

        return replay if (replay(*held) - expected).norm() <= _TOLERANCE * expected.norm() else None


class Recorder:
    def __init__(self) -> None:
        self._last: torch.cuda.CUDAGraph | None = None

    def record(self, work: Work, inputs: Sequence[Tensor]) -> tuple[Callable[[], None], Tensor]:
        """What launches the work again on the same tensors, and the tensor that it writes."""
        graph, stream = torch.cuda.CUDAGraph(), _recording_stream(inputs[0].device)
        stream.wait_stream(torch.cuda.current_stream())
        with torch.cuda.stream(stream):
            work(*inputs)  # the libraries take memory at their first call on a stream, which can't be recorded
            with torch.cuda.graph(graph, self._last.pool() if self._last else None, stream):
                output = work(*inputs)
        self._last = graph
        return graph.replay, output


@cache
def _recording_stream(device: torch.device) -> torch.cuda.Stream:
    """One for all graphs, since cuBLAS keeps a workspace for each stream that it has seen."""
    return torch.cuda.Stream(device)

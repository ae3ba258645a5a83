"""One key/value cache for all candidates. A row sees the prompt's slots and its own, so the prompt is read once."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from playwright_ai.engine.cue.graphs import Graphs
from playwright_ai.engine.cue.tree import ancestry

_USUAL_SLOTS = 2560  # memory that is never written is never taken from the system
_CPU_GRAIN = 128  # slots. Laying the store out again costs about as much as one step's attention
_GPU_GRAIN = 512
_DROPPED = 2**16  # bfloat16 is the upper half of a float32's bits


@dataclass(frozen=True)
class Place:
    """Where some tokens are written, and what each can see."""

    slots: Tensor  # [tokens]
    visible: Tensor  # [tokens, used slots], its own included

    def __getitem__(self, chosen: Tensor) -> "Place":
        return Place(self.slots[chosen], self.visible[chosen])


class TreeCache:
    """Attention reads the first `span` slots of `store`: those in use, and any spare ones after them.

    In float32 on a CPU there are none. Elsewhere the store is just as wide as the span, and changes by whole grains,
    since a CPU multiplies bfloat16 quickly only when the rows have no gaps, and a GPU prepares for each new shape.
    """

    def __init__(self, layers: int, heads: int, width: int, dtype: torch.dtype, device: torch.device) -> None:
        self._grain = _grain(dtype, device)
        self._memory = torch.empty(layers, 0, dtype=dtype, device=device)
        self.store = self._memory.view(layers, 2, heads, 0, width)  # keys, then values
        self.used = self.span = self._kept = 0
        self.graphs = Graphs()  # of the passes that use this memory, whose address they hold

    def chain(self, length: int) -> Tensor:
        """Forgets all but the first `length` slots, and returns one row that sees them: [1, length]."""
        self.used = self._kept = length
        return torch.ones(1, length, dtype=torch.bool, device=self.store.device)

    def extend(self, rows: Tensor) -> Place:
        """Makes room for one more token after each row."""
        own = torch.eye(len(rows), dtype=torch.bool, device=rows.device)
        visible = torch.cat([self.widen(rows), own], dim=1)
        return Place(self.claim(len(rows)), visible)

    def branch(self, row: Tensor, parents: Sequence[int]) -> Place:
        """Makes room for a tree of tokens after one row; see `Tree.parents`."""
        visible = torch.cat([self.widen(row).expand(len(parents), -1), ancestry(parents).to(row.device)], dim=1)
        return Place(self.claim(len(parents)), visible)

    def widen(self, rows: Tensor) -> Tensor:
        return torch.nn.functional.pad(rows, (0, self.used - rows.shape[1]))

    def spanning(self, rows: Tensor) -> Tensor:
        return torch.nn.functional.pad(rows, (0, self.span - rows.shape[1]))

    def borrowed(self, rows: Tensor) -> Tensor:
        """The slots that each row may not change: the chain's, and those that a row before it sees too."""
        return (rows.cumsum(0) > 1) | (torch.arange(rows.shape[1], device=rows.device) < self._kept)

    def fork(self, rows: Tensor, slots: Tensor, owners: Tensor) -> Tensor:
        """Gives row `owners[i]` a copy of `slots[i]` to see instead, which it may change. Returns the new rows."""
        copies = self.claim(len(slots))
        self.store[:, :, :, copies] = self.store[:, :, :, slots]
        rows = self.widen(rows).clone()
        rows[owners, slots], rows[owners, copies] = False, True
        return rows

    def nudge(self, first_layer: int, slots: Tensor, deltas: Tensor) -> None:
        """Adds [layers, 2, heads, slots, width] in float32."""
        sums = self.store[first_layer:, :, :, slots] + deltas
        if self.store.dtype is torch.bfloat16:
            # Rounded to the nearest, a small change would vanish. Rounded up or down at random, it holds on average.
            dice = torch.Generator(sums.device).manual_seed(self.used)
            bits = sums.view(torch.int32)
            bits.add_(torch.empty_like(bits).random_(_DROPPED, generator=dice)).bitwise_and_(-_DROPPED)
        self.store[first_layer:, :, :, slots] = sums.to(self.store.dtype)

    def claim(self, count: int) -> Tensor:
        start, self.used = self.used, self.used + count
        self.span = _rounded_up(self.used, self._grain)
        room = self.span if self._grain > 1 else _rounded_up(self.used, _USUAL_SLOTS)
        if room != self.store.shape[3]:
            self._lay_out(room, start)
        self.store[:, :, :, start : self.used] = 0  # a slot that nothing sees must still hold a number
        return torch.arange(start, self.used, device=self.store.device)

    def _lay_out(self, room: int, kept: int) -> None:
        """In the same memory, unless one huge request needs more, or has finished with it."""
        old, (layers, _, heads, _, width) = self.store, self.store.shape
        if (size := 2 * heads * width * _rounded_up(room, _USUAL_SLOTS)) != self._memory.shape[1]:
            self._memory, self.graphs = old.new_empty(layers, size), Graphs()
        self.store = self._memory[:, : 2 * heads * width * room].view(layers, 2, heads, room, width)
        for before, after in zip(old, self.store, strict=True):
            after[:, :, :kept] = before[:, :, :kept].clone()
        self.store[:, :, :, self.used : self.span] = 0


def _grain(dtype: torch.dtype, device: torch.device) -> int:
    if device.type != "cpu":
        return _GPU_GRAIN
    return 1 if dtype is torch.float32 else _CPU_GRAIN


def _rounded_up(count: int, grain: int) -> int:
    return count + -count % grain

"""The model's input (the paper's Figure 2), built by the same code for training and for suggesting:

<s> context <SEP> <soc> name <soa> action <sep> action <soe> emotion <SEP> <soc> name <soa> <no_action> <soe> </s>
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

from tokenizers import Tokenizer

from playwright_ai.suggest.conditions import Condition

BEGIN, PAD, END = 0, 1, 2  # the same in every BART
DECODER_START = (END, BEGIN)  # as in BART's pretraining
CONTEXT_TOKENS = 128
_LETTERS_A_TOKEN = 16  # more than any text averages, so that a huge context is cut before it is tokenised


class Special(IntEnum):
    """Table 1. A token's id is the base's vocabulary size plus its value."""

    CONDITION = 0  # <SEP>
    NAME = 1  # <soc>
    ACTIONS = 2  # <soa>
    EMOTION = 3  # <soe>
    NEXT_ACTION = 4  # <sep>
    NO_ACTION = 5  # <no_action>


# Each new embedding starts as that of a word with a like meaning.
SEED_WORDS = ("Next", "who", "wants", "feeling", "and", "nothing")


@dataclass(frozen=True, slots=True)
class Prompt:
    ids: list[int]
    copyable: list[bool]  # true on the tokens of names and actions


class Prompter:
    def __init__(self, tokenizer: Tokenizer, vocabulary_size: int) -> None:
        self.tokenizer = tokenizer
        self.tokenizer.encode_special_tokens = True  # a writer's "</s>" is text
        self._first_special = vocabulary_size

    @classmethod
    def load(cls, base: Path, vocabulary_size: int) -> "Prompter":
        return cls(Tokenizer.from_file(str(base / "tokenizer.json")), vocabulary_size)

    def tokens(self, text: str) -> list[int]:
        """Every piece starts with a space, so that a word has the same tokens in a condition and in the sentence."""
        return self.tokenizer.encode(f" {text}", add_special_tokens=False).ids if text else []

    def text(self, ids: Sequence[int]) -> str:
        return self.tokenizer.decode(list(ids)).strip()

    def prompt(self, context: str, conditions: Sequence[Condition], context_tokens: int = CONTEXT_TOKENS) -> Prompt:
        """A long context loses its start. The conditions are always whole."""
        ids = [BEGIN, *self.tokens(context[-context_tokens * _LETTERS_A_TOKEN :])[-context_tokens:]]
        copyable = [False] * len(ids)

        def add(special: Special, text: str = "", *, copy: bool = False) -> None:
            tokens = self.tokens(text)
            ids.extend([self._first_special + special, *tokens])
            copyable.extend([False, *[copy] * len(tokens)])

        for condition in conditions:
            add(Special.CONDITION)
            add(Special.NAME, condition.name, copy=True)
            for index, action in enumerate(condition.actions):
                add(Special.NEXT_ACTION if index else Special.ACTIONS, action, copy=True)
            if not condition.actions:
                add(Special.ACTIONS)
                add(Special.NO_ACTION)
            add(Special.EMOTION, condition.emotion or "")
        return Prompt([*ids, END], [*copyable, False])

"""Recognising a text after another program has edited it, without holding a second copy of its words.

A fingerprint has a checksum and a length for each sentence, and for the first words of each anchor. The sentences
that are still in the file give back most of the old text. The words that were deleted can't be had from it.
"""

import re
import struct
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterable
from itertools import chain, islice

from playwright_ai.script import Anchor
from playwright_ai.script.files import MAX_FILE_BYTES

_SENTENCE = re.compile(r"((?:[^\n.!?。]++|[.!?](?! ))*+(?:[.!?] +|。)?)(\n*)")
_WORD = re.compile(r"\w+")
_WORDS = 4  # of an anchor
_REACH = 80  # characters in which those are looked for
_UNKNOWN = "\ufffd"
_ROW = 120

Key = tuple[int, int]


def fingerprint(text: str, anchors: Iterable[Anchor]) -> list[str]:
    """In rows. Anchors at 0 never move, so they need none."""
    placed = [each for each in anchors if each.end]
    if not placed:
        return []
    sentences = [(*_key(words, 24), len(ends)) for words, ends in _SENTENCE.findall(text)]
    reaches = ((each.start, each.start + _REACH if each.is_point else each.end) for each in placed)
    found = (word for start, end in reaches for word in islice(_WORD.finditer(text, start, end), _WORDS))
    words = sorted({(*_key(word.group(), 12), word.start()) for word in found}, key=lambda word: word[2])
    # Column by column, which compresses better.
    numbers = [len(sentences), *chain(*zip(*sentences, *words, strict=True))]
    packed = urlsafe_b64encode(zlib.compress(struct.pack(f"<{len(numbers)}I", *numbers))).decode()
    return [packed[start : start + _ROW] for start in range(0, len(packed), _ROW)]


def reconstructed(rows: list[str], text: str) -> str:
    """The fingerprinted text, as far as `text` still has its parts. Raises `ValueError` if the rows are damaged."""
    if not rows:
        return text
    try:
        packed = zlib.decompressobj().decompress(urlsafe_b64decode("".join(rows)), MAX_FILE_BYTES)
        count, *numbers = struct.unpack(f"<{len(packed) // 4}I", packed)
    except (zlib.error, struct.error) as error:
        raise ValueError(error) from error
    size = len(numbers) // 3
    entries = list(zip(numbers[:size], numbers[size : 2 * size], numbers[2 * size :], strict=True))
    sentences, words = entries[:count], entries[count:]
    if sum(length + ends for _, length, ends in sentences) > MAX_FILE_BYTES:
        raise ValueError("too long")
    present = _SENTENCE.findall(text)
    keys = [_key(sentence, 24) for sentence, _ in present]
    if [(*key, len(ends)) for key, (_, ends) in zip(keys, present, strict=True)] == sentences:
        return text
    known = dict(zip(keys, (sentence for sentence, _ in present), strict=True))
    old = list("".join(known.get((code, length), _UNKNOWN * length) + "\n" * ends for code, length, ends in sentences))
    new = known.keys() - {sentence[:2] for sentence in sentences}
    new_words = {_key(word, 12): word for key in sorted(new) for word in _WORD.findall(known[key])}
    for code, length, start in words:
        if (word := new_words.get((code, length))) and old[start : start + length] == [_UNKNOWN] * length:
            old[start : start + length] = word
    return "".join(old)


def _key(text: str, bits: int) -> Key:
    return zlib.crc32(text.encode(errors="replace")) % 2**bits, len(text)

"""Whether the models can read the text around a line. They know only English."""

import re

from playwright_ai.script import ElementType, Script

NOT_ENGLISH = "This doesn't look like English, and the models read only English: expect poor suggestions."

# Common in English, and not words of its neighbours, as "a", "in", "is", "was", "me" and "no" are.
_ENGLISH = frozenset(
    re.findall(
        r"\S+",
        """the and you your it it's that this with what not don't can't didn't i'm you're she his him they their them
        from there here have are at out up down into but if know just about when why who how would been looks back""",
    )
)
_PROSE = (ElementType.ACTION, ElementType.DIALOGUE, ElementType.PARENTHETICAL, ElementType.LYRIC)
_BLOCKS_AROUND = 20
_MOST_CHARACTERS = 20_000
_FEWEST_WORDS = 20  # below this, terse English often has none of the common words
_LEAST_SHARE = 0.06


def looks_english(script: Script, line: int) -> bool:
    """True too when there is too little text to tell."""
    middle = script.block_at(line)
    blocks = script.blocks[max(0, middle - _BLOCKS_AROUND) : middle + _BLOCKS_AROUND]
    text = " ".join(element.text for block in blocks for element in block.elements if element.type in _PROSE)
    text = text[:_MOST_CHARACTERS].lower().replace("’", "'")
    letters = [character for character in text if character.isalpha()]
    if sum(not letter.isascii() for letter in letters) > len(letters) / 2:
        return False
    words = re.findall(r"[\w']+", text)
    return len(words) < _FEWEST_WORDS or sum(word in _ENGLISH for word in words) >= _LEAST_SHARE * len(words)

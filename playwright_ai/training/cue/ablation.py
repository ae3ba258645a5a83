"""What each means of steering adds. The tag is the emotion, written into the prompt."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from playwright_ai.suggest.requests import DEEP_PPLM, Write

# Without PPLM, this many times the drafts take about as long: as the light push beside a tag, or as the deep one.
_DRAFTS_FOR_PPLM_TIME = {True: 1.3, False: 6.0}
_TAG = re.compile(r" \[\w+\]|; \w+(?=\])")  # alone in its brackets, or after who answers


def _variant(*, pplm: bool, rank: bool, tag: bool = False) -> Callable[[Write], Write]:
    def change(request: Write) -> Write:
        method, prompt = replace(request.method, rank=rank), request.prompt
        if not pplm:
            drafts = round(method.drafts * _DRAFTS_FOR_PPLM_TIME[tag])
            method = replace(method, drafts=drafts, pplm=replace(method.pplm, step_size=0))
        elif not tag:
            method = replace(method, pplm=DEEP_PPLM)
        if not tag:
            prompt = replace(prompt, ask=_TAG.sub("", prompt.ask))
        return replace(request, method=method, prompt=prompt)

    return change


VARIANTS = {
    "no steering": _variant(pplm=False, rank=False),
    "ranking alone": _variant(pplm=False, rank=True),
    "PPLM alone": _variant(pplm=True, rank=False),
    "PPLM and ranking": _variant(pplm=True, rank=True),
    "tag and ranking": _variant(pplm=False, rank=True, tag=True),
    "tag, PPLM and ranking": _variant(pplm=True, rank=True, tag=True),
}

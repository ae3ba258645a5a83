"""What the panel says when it has less to show than the writer expects."""

from playwright_ai.emotions.readings import NOT_ENGLISH
from playwright_ai.english.language import looks_english
from playwright_ai.gui.emotions.tracker import Tracker

_FEW = 8  # so many are read too quickly for a message to be more than a flicker


def status_of(tracker: Tracker, line: int) -> str:
    """Empty when all is well."""
    script, done, total = tracker.script, len(tracker.readings), len(tracker.moments)
    if script is None:
        return ""
    if not script.text.strip():
        return "The script is empty. Each character appears here once they speak."
    if not total:
        return "Nobody speaks yet. Each character appears here once they do."
    if done < total and tracker.failure:
        return f"Emotions can't be read: {tracker.failure}"
    if done < total and tracker.awaits_download:
        return "The emotion model isn't on this computer yet. The bar above the page can download it."
    if total - done > _FEW or not done:
        return f"Reading… {done} of {total}"
    return "" if looks_english(script, min(line, script.line_count)) else NOT_ENGLISH

"""Fountain text, and everything derived from it. No Qt, no torch."""

from playwright_ai.script.anchors import Anchor
from playwright_ai.script.document import Change, Script
from playwright_ai.script.edit import Edit
from playwright_ai.script.elements import Block, Element, ElementType, Note, Run, Span, Style

__all__ = ["Anchor", "Block", "Change", "Edit", "Element", "ElementType", "Note", "Run", "Script", "Span", "Style"]

"""Revision mode, locks and omitted scenes in the window."""

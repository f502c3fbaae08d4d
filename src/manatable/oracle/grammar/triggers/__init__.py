"""Phrasings about events: those that triggers wait for, those of the turn so far, and what was done "this way"."""

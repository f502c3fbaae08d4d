"""Bots and the encounter simulator."""

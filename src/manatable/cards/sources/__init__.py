"""Readers of card files."""

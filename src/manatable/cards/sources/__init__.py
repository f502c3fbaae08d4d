"""Readers of other people's card files: MTGJSON, Scryfall and Cockatrice.

It imports only `cards`.
"""

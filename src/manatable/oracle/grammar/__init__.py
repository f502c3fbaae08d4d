"""The grammar of card text, one module for each kind of phrase.

It imports `cards` and the rest of `oracle`.
"""

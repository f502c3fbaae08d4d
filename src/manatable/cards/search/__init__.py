"""The search syntax, and matching it against the library.

It imports only `cards`.
"""

"""What one attack, spell or effect does in SPARKS.

It imports SPARKS's `table` and below.
"""

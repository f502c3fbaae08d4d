"""What one attack, spell or effect does in NoR.

It imports NoR's `map` and below.
"""

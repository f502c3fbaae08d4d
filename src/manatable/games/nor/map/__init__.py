"""Play on a map: drawing it, fog, where figures stand and how they move.

It imports `maps`, and NoR's `table` and `model`.
"""

"""NoR's parts of a prepared scene, and its guidance in solo play.

It imports NoR's `commands` and below.
"""

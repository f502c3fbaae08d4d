"""NoR's part of a seat's view.

It may import NoR's `story` and below.
"""

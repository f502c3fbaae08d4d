"""NoR's part of a seat's view.

It imports NoR's `story` and below.
"""

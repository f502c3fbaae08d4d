"""Reading and changing NoR's figures and their numbers.

It imports NoR's `model` and below.
"""

"""The commands that make and change NoR's characters and enemies.

It imports NoR's `turns` and below.
"""

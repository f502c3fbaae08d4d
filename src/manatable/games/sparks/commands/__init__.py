"""The commands that make and change SPARKS's characters and enemies.

It imports SPARKS's `turns` and below.
"""

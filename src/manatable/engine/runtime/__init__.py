"""Running, previewing and undoing a command, and Magic's own answer to each hook.

It imports all the rest of `engine`.
"""

"""The `manatable` command. A module here with a `register` function adds commands.

It may import any other package.
"""

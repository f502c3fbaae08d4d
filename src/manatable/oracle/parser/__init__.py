"""What the grammar is built with: combinators, shared symbols, word lists, and binding a parse into an ability.

It imports `oracle.tree` and `oracle.text`, and no phrase of `oracle.grammar`.
"""

"""What is printed on a card, and the card library with its sources and its search.

It imports no other package.
"""

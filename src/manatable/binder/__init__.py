"""What people make, as documents with revisions. It lies outside the state of play.

It imports `story` and `engine`, which never import it.
"""

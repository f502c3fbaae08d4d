"""What people make, as documents with revisions. It lies outside the state of play.

It imports `story`, `engine` and below, which never import it.
"""

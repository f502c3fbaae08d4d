"""Serving a request or a socket: who is calling, limits, and the page's files.

It imports `server.hosting` and below.
"""

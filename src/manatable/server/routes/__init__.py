"""The HTTP routes, one module for each subject. Every module here is loaded.

It imports `server.http` and below.
"""

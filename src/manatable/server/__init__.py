"""The web server, in layers: sockets, rooms, hosting, http, routes, then `app` and `run`.

It imports `store`, `sim` and below.
"""

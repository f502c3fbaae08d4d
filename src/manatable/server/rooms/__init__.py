"""Open campaigns: their queue of commands, who may join, holds, bots and binders.

It imports `server.sockets` and below.
"""

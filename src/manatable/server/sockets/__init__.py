"""One WebSocket: its messages, its limits, and the pages of the log that it is sent.

Of `server`, it imports only `errors` and `names`.
"""

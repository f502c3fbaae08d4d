"""What one running host shares between campaigns: its address, listener and background jobs.

It imports `server.rooms` and below.
"""

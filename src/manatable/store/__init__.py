"""Files on disk: campaigns, the binder, the shelf, backups and archives.

It imports `starter` and below, but not `sim`.
"""

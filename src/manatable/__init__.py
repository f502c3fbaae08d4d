"""A table for [NoR]RPG and SPARKS, two role-playing games played with Magic cards.

Programs may rely on `manatable.api`. Every other module is internal, and may change in any release.
"""

"""A table for [NoR]RPG and SPARKS, two role-playing games played with Magic cards."""

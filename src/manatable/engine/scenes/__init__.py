"""Prepared scenes, adventures and solo play. It knows no game: each game adds its own parts, heroes and `Stage`."""

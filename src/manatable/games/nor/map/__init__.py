"""The map: where figures stand, how far they move, what they see and what they can break."""

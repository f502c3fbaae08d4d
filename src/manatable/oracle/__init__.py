"""Card text in, a typed effect tree out. Knows no game."""

"""Card search, in the syntax that Magic players know from Scryfall."""

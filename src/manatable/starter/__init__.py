"""Our own cards, decks, parties and adventures."""

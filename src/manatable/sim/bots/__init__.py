"""What the bots of both games share: their sight, their judgement of card text, and their answers."""

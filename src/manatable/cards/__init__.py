"""What is printed on a card, and the library that holds cards."""

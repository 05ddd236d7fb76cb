"""Deals a case from decks of written cards, and writes it out as an ordinary episode."""

"""Plays an episode on the real engine, with every answer that the dice and the clock could give."""

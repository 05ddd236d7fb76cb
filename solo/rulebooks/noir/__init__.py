"""Noir: 1935, on the Savage Worlds dice and the Deadlands Noir detective rules."""

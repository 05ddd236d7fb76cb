"""Saved games: playing into one, the shelf they stand on, reruns and exports."""

"""Percentile espionage, in which the lowest bid goes first."""

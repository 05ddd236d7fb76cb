"""Seeded dice, dice notation and exact odds."""

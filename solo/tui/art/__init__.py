"""Pixel art, two pixels to a cell."""

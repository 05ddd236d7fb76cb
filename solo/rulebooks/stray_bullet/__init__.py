"""Stray Bullet, the technothriller rules by Andreas Johansson."""

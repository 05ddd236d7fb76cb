"""Finds episodes, heroes, tables and rulebooks, bundled or the user's own."""

"""Markdown as people write it: what an editor hides, and how the rest is meant to look."""

"""Walks: a route through an episode as a plain file, which `check --walk` plays."""

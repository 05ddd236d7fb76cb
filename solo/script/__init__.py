"""Reads an episode's text into data, keeping every line number."""

"""Turns what a player picks or types into steps through the menus, and moves."""

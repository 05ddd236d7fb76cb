"""Options and menus, which the engine knows nothing of and every front end shows."""

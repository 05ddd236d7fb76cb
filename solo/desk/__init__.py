"""What every front end sits at: a saved game, and a reader of what the player types."""

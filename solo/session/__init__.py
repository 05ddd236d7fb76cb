"""One game in play: its moves, its save, undo, and what the hero keeps."""

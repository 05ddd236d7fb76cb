"""The one loop: `options(game, state)` and `play(game, state, move)`. It knows no rulebook."""

"""The GM's tools: starters, the checker, bots and playtests, and maps."""

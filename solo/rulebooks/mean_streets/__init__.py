"""Mean Streets and Mean Villains, by Mark Baker, with the engine in the GM's chair."""

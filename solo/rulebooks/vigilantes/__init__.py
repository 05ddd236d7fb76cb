"""Superheroes, 1979: rules after the first edition of Villains and Vigilantes."""

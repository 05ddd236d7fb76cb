"""Random tables and yes-or-no questions."""

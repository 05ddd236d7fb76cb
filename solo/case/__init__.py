"""Clues, deductions, claims and challenges, and the solver that joins them."""

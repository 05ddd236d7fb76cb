"""The forms that tables are kept in, one module each, and what they share."""

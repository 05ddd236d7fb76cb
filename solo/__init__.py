"""Mean Streets: a cop show you play alone in a terminal."""

__version__ = "0.1.0"

"""A language server for episodes. Only `server.py` needs pygls."""

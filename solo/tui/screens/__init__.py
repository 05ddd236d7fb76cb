"""One module to a screen. Each is imported when it is first shown."""

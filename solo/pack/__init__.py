"""An episode as pages to print, for a GM who runs it at a table."""

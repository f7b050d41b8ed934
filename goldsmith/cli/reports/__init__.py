"""What the commands print, for people or as JSON."""

"""The database: connecting to it, its record of events, and its backups."""

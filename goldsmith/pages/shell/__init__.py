"""What surrounds every page: the server, the navigation and the session."""

"""A task and its parts, as several pages show them."""

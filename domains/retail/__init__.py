"""An online shop: orders that are cancelled, changed, returned and exchanged."""

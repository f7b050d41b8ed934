"""Building, verifying, comparing and exporting task packs."""

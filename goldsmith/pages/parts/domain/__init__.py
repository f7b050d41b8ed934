"""A domain's policy, records and guidelines, as several pages show them."""

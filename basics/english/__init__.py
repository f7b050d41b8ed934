"""Everything that knows English. Each notion, such as negation or an amount of money, is defined here once."""

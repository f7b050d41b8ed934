"""Everything that knows English. Each notion, such as negation or an amount of money, is defined here once.

An exported domain carries a copy of this package and may run where little else is installed. So a module here imports
a third-party library only inside the function that needs it.
"""

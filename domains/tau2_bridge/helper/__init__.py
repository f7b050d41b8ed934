"""The helper is the program that runs in τ²-bench's own Python, where Goldsmith is not installed.

Its modules therefore import each other relatively, and otherwise only the standard library, pydantic and τ² itself.
`layout` and `protocol` need no τ², and Goldsmith imports them too.
"""

"""Code that is copied into exports, and runs there with no Goldsmith installed.

It may import the standard library, pydantic, `basics`, `domains.kit`, this folder, and the harness that it serves.
"""

"""Exports for reinforcement learning: installable packages that run a pack through Goldsmith's own `Environment`.

An exported package holds the pack and a few lines. They import `verifiers_runner` or `openenv_runner` from the
Goldsmith installed beside it, so those modules' names are part of what a release promises.
"""

"""Trials of the workspace's tasks: the models on offer, the runs and their results."""

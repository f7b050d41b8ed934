"""Readings of the workspace's tasks: keeping them, having models make them, and the witnesses that they give."""

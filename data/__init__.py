"""The starter tasks."""

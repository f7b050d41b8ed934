"""Widgets that know nothing of tasks: text, inputs, lists and progress."""

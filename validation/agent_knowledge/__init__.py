"""What can be known in a task: whom its prompt identifies, what its records hold, and what reading them reveals."""

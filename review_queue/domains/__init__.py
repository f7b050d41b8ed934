"""The domains of a workspace: their versions, guidelines and flags, and what a change to one does."""

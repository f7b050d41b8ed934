"""Review: the stages, the automated checks, and what reviewers see and decide."""

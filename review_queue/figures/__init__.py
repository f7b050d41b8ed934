"""The lead's figures and coverage."""

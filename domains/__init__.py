"""The domain kit, and one folder for each built-in domain."""

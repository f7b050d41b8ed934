"""People: their accounts, roles, sign-in and qualification."""

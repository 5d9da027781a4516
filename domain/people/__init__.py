"""People and their logins, as events and a fold, like games."""

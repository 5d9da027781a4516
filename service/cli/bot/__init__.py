"""Playing live with a bot program."""

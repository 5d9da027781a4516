"""The game of 99 as pure functions over immutable values. Time and randomness are passed in."""

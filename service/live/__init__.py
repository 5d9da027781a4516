"""Following a game as it is played, whatever the transport."""

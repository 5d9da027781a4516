"""What a game is made of: commands, events, the state, and the fold that leads from one to the next."""

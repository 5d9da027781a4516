"""Bot programs: other processes, which read a view and answer with a move."""

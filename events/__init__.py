"""Games as Redis streams: the stored format, the append, the indexes and the wake-ups."""

"""Who in the queue sits down with whom, and when."""

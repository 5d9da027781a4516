"""The way to Redis: connections, key names and its clock."""

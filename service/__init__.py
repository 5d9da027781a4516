"""The HTTP API, its background work, the card table and the command line."""

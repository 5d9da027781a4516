"""One WebSocket for all of a client's games, over the same use cases and following as HTTP."""

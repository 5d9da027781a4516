"""The HTTP endpoints, by resource."""

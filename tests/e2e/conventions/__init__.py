"""A package, so that its services stop when its last test ends."""

"""A package, so that none of those within it takes the name of another module, such as `queue`."""

"""JSON and records as people really send and save them."""

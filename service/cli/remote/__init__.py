"""Reaching a running service from the command line."""

"""Ratings: finished games waiting to be counted, the rating log, and what is derived from it."""

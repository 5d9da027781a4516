"""The queue: entries, the pools that they wait in, and matches whose games are still to be made."""

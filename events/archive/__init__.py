"""Games that have come to rest, moved from Redis to object storage."""

"""Reading after the write: each tenant's log, its checkpointed readers, and wake-ups."""

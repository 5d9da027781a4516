"""Read models that are written with each version, and can be thrown away and derived again."""

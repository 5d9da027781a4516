"""The people of each tenant: one stream for each."""

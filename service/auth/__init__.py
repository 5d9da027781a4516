"""Credentials, the callers that they stand for, and what each may do."""

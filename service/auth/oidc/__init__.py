"""Checking the ID tokens of OpenID Connect providers."""

"""The OpenAPI document, built from the endpoints and their msgspec types."""

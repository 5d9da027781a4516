"""The API on Litestar: routes by resource, reading requests, problems and the OpenAPI document."""

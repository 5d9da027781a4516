"""A package, so that Playwright stops when its last test ends: it keeps an event loop running meanwhile."""

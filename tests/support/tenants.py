ACME = "acme-key-0123456789abcdef"
ACME_NEXT = "acme-next-0123456789abcdef"
BETA = "beta-key-0123456789abcdef"

API_KEYS = f"acme:{ACME},acme:{ACME_NEXT},beta:{BETA}"

services:
  ninetynine:
    build: .
    ports:
      - 127.0.0.1:8099:8099
    environment:
      NINETYNINE_REDIS_URL: redis://redis:6379
      NINETYNINE_API_KEYS: ${NINETYNINE_API_KEYS:-}
    depends_on:
      redis:
        condition: service_healthy
    restart: unless-stopped

  redis:
    image: redis:8
    command: redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    volumes:
      - games:/data
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  games:

# The service on PostgreSQL. Put POSTGRES_PASSWORD, and any settings, in .env. See docs/operations/docker.md.
name: whiteboard-webhooks

# By default Docker keeps a container's whole log, and the service writes a line for each attempt.
x-logging: &logging
  driver: local
  options:
    max-size: 20m
    max-file: '10'

services:
  webhooks:
    build: .
    restart: unless-stopped
    logging: *logging
    # A stop finishes the attempts in flight, which may take DELIVERY_TIMEOUT plus 15 s.
    stop_grace_period: 30s
    ports:
      - 127.0.0.1:3000:3000
    env_file: .env
    environment:
      HOST: 0.0.0.0
      PORT: '3000'
      DATA_DIR: /data
      DATABASE_URL: postgresql://webhooks@postgres/webhooks
      # Apart from the URL, so that the password may hold any character.
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - keys:/data
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:18
    restart: unless-stopped
    logging: *logging
    environment:
      POSTGRES_USER: webhooks
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, webhooks]
      interval: 5s
      retries: 12

volumes:
  keys:
  postgres:

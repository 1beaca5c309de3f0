# Woundbook and PostgreSQL. docs/hosting.md has the steps and the proxy's configuration.
name: woundbook

services:
  app:
    build: .
    command: ["woundbook", "--no-browser", "--workers", "${WOUNDBOOK_WORKERS:-2}"]
    environment:
      DATABASE_URL: postgres://woundbook@db/woundbook
      PGPASSWORD: &password ${POSTGRES_PASSWORD:?put a long random one in .env}
      WOUNDBOOK_URL: ${WOUNDBOOK_URL:-http://localhost:8420}
      WOUNDBOOK_OPEN_SIGN_UP: ${WOUNDBOOK_OPEN_SIGN_UP:-0}
      # The host's proxy arrives from Docker's own network.
      FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-172.16.0.0/12,192.168.0.0/16}
    ports:
      - 127.0.0.1:8420:8420
    volumes:
      - data:/data
    ulimits:
      nofile: 16384 # one for each open screen
    depends_on:
      db:
        condition: service_healthy
    restart: unless-stopped

  db:
    image: postgres:17
    environment:
      POSTGRES_USER: woundbook
      POSTGRES_PASSWORD: *password
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # By TCP, since the server that runs during the first set-up listens only on its socket.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "woundbook"]
      interval: 3s
      retries: 20
    restart: unless-stopped

volumes:
  data:
  database:

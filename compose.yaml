# Put the tokens, POSTGRES_PASSWORD and SEARXNG_SECRET (letters and digits) in .env, then: docker compose up --detach
x-factstop: &factstop
  build: .
  env_file: .env
  environment:
    DATABASE_URL: postgresql://postgres:${POSTGRES_PASSWORD:?}@postgres/postgres
    REDIS_URL: redis://redis
    FACTSTOP_SEARXNG_URL: http://searxng:8080
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }
  init: true # As process 1 it would ignore SIGTERM while the models load.
  restart: unless-stopped
  stop_grace_period: 30s

services:
  web:
    <<: *factstop
    ports: ["127.0.0.1:8742:8742"]
  worker:
    <<: *factstop
    command: worker
    volumes: ["models:/home/factstop/models"]
  postgres:
    image: postgres:17
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    healthcheck: { test: pg_isready --host 127.0.0.1, interval: 2s, retries: 30 }
    volumes: ["database:/var/lib/postgresql/data"]
    restart: unless-stopped
  redis:
    image: redis:7
    command: ["--save", ""] # Posts pass through it, and nothing in it needs to last.
    restart: unless-stopped
  searxng:
    image: searxng/searxng
    environment:
      SEARXNG_SECRET: ${SEARXNG_SECRET:?}
    configs: [{ source: searxng, target: /etc/searxng/settings.yml }]
    restart: unless-stopped

configs:
  searxng:
    content: |
      use_default_settings: true
      search: { formats: [html, json] }

volumes:
  database:
  models:

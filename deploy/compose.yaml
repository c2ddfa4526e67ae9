# Settings come from .env beside this file: see docs/deploy.md.
x-klassement: &klassement
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  env_file: .env
  environment:
    DATABASE_URL: postgres://klassement:${POSTGRES_PASSWORD:?is missing from .env}@database/klassement
    REDIS_URL: redis://redis:6379/0
    KLASSEMENT_HOME: /var/lib/klassement
  volumes:
    - data:/var/lib/klassement
  restart: unless-stopped
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_started

services:
  migrate:
    <<: *klassement
    command: klassement migrate
    restart: "no"
    depends_on:
      database:
        condition: service_healthy

  web:
    <<: *klassement

  worker:
    <<: *klassement
    command: celery -A federation worker --concurrency 2 --without-gossip --without-mingle --without-heartbeat

  beat:
    <<: *klassement
    command: celery -A federation beat

  proxy:
    image: caddy:2
    restart: unless-stopped
    environment:
      SITE_URL: ${SITE_URL:?is missing from .env}
      UPSTREAM: web:8000
      TRUSTED_PROXIES: ${TRUSTED_PROXIES:-}
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: klassement
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username klassement
      interval: 5s
      retries: 24
    volumes:
      - database:/var/lib/postgresql/data

  # It holds nothing that needs keeping.
  redis:
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--save", ""]

volumes:
  certificates:
  data:
  database:

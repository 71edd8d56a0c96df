# The whole site, scaled out, behind Caddy with a certificate from Let's Encrypt.
# Put WICKED_PUBLIC_URL and POSTGRES_PASSWORD (letters and digits) in deploy/.env, then:
#   docker compose -f deploy/compose.yaml up --build -d
# The other settings in docs/hosting.md go in the same file.
name: wicked-table

x-site: &site
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  restart: unless-stopped
  init: true
  stop_grace_period: 30s
  environment:
    DATABASE_URL: postgres://wicked:${POSTGRES_PASSWORD:?set it in deploy/.env}@postgres/wicked
    REDIS_URL: redis://redis/0
    WICKED_PUBLIC_URL: ${WICKED_PUBLIC_URL:?set it in deploy/.env}
    # Compose passes on only the variables that are named here. An empty one takes the site's default.
    WICKED_CONCURRENCY: ${WICKED_CONCURRENCY:-}
    WICKED_DATABASE_POOL: ${WICKED_DATABASE_POOL:-}
    WICKED_DEBUG: ${WICKED_DEBUG:-}
    WICKED_DEMO: ${WICKED_DEMO:-}
    WICKED_LOG_FORMAT: ${WICKED_LOG_FORMAT:-json}
    WICKED_LOG_LEVEL: ${WICKED_LOG_LEVEL:-info}
    WICKED_MAIL_FROM: ${WICKED_MAIL_FROM:-}
    WICKED_MAIL_URL: ${WICKED_MAIL_URL:-}
    WICKED_NOTICE_GRACE: ${WICKED_NOTICE_GRACE:-}
    WICKED_OUTBOUND_ALLOW: ${WICKED_OUTBOUND_ALLOW:-}
    WICKED_PICTURES_MB: ${WICKED_PICTURES_MB:-}
    WICKED_PRACTICE_DAYS: ${WICKED_PRACTICE_DAYS:-}
    WICKED_PROCESSES: ${WICKED_PROCESSES:-2}
    WICKED_RATE_LIMITS: ${WICKED_RATE_LIMITS:-}
    WICKED_SECRET_KEY: ${WICKED_SECRET_KEY:-}
    WICKED_SETTINGS: ${WICKED_SETTINGS:-}
    WICKED_SIGNUP: ${WICKED_SIGNUP:-}
    # Only the proxy can reach the web processes, and it writes X-Forwarded-For afresh.
    WICKED_TRUSTED_PROXIES: "*"
  volumes:
    - data:/data
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started

services:
  web:
    <<: *site
    command: [serve]

  worker:
    <<: *site
    command: [worker]
    healthcheck:
      disable: true

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: wicked
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, wicked]
      interval: 3s
      retries: 30

  redis:
    image: redis:7
    restart: unless-stopped
    # Nothing in Redis needs to outlive it.
    command: [redis-server, --save, ""]

  proxy:
    image: caddy:2
    restart: unless-stopped
    environment:
      WICKED_PUBLIC_URL: ${WICKED_PUBLIC_URL}
      WICKED_UPSTREAM: web:8000
    ports:
      - "80:80"
      - "${HTTPS_PORT:-443}:${HTTPS_PORT:-443}"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on: [web]

volumes:
  certificates:
  data:
  postgres:

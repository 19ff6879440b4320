# Table Companion with automatic HTTPS. Copy example.env to .env, fill it in, and run: docker compose up -d
name: table-companion

x-app: &app
  restart: unless-stopped
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 1m # It makes a backup as it stops.
  volumes: ["data:/data"]
  env_file: [{ path: .env, required: false }]
  logging: { driver: local }

x-settings: &settings
  COMPANION_PUBLIC_URL: https://${DOMAIN:?Set DOMAIN in .env to the host name of this server}
  # The app publishes no port, so only Caddy can reach it from these networks.
  COMPANION_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16

services:
  caddy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443", "443:443/udp"]
    environment: { DOMAIN: "${DOMAIN:-}" }
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    logging: { driver: local }

  app:
    <<: *app
    build: { context: .., dockerfile: deploy/Dockerfile, target: "app${POSTGRES_PASSWORD:+-for-postgresql}" }
    environment:
      <<: *settings
      # With no password this is empty, which means SQLite.
      COMPANION_DATABASE_URL: ${POSTGRES_PASSWORD:+postgresql://companion:${POSTGRES_PASSWORD}@postgres/companion}
    depends_on:
      postgres: { condition: service_healthy, required: false }

  more-apps:
    <<: *app
    profiles: [postgresql]
    build: { context: .., dockerfile: deploy/Dockerfile, target: app-for-postgresql }
    environment:
      <<: *settings
      COMPANION_DATABASE_URL: postgresql://companion:${POSTGRES_PASSWORD:-}@postgres/companion
    scale: ${MORE_PROCESSES:-2}
    networks:
      default: { aliases: [app] } # Caddy shares visitors among every address that this name has.
    depends_on:
      postgres: { condition: service_healthy }

  postgres:
    image: postgres:17-alpine
    profiles: [postgresql]
    restart: unless-stopped
    command: [postgres, -c, max_connections=300]
    environment:
      POSTGRES_USER: companion
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
      POSTGRES_INITDB_ARGS: --data-checksums # So that a damaged page is noticed.
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=companion]
      interval: 5s
      retries: 24
    logging: { driver: local }

volumes:
  data:
  certificates:
  postgres:

# Built from the top of the checkout: docker build --file deploy/Dockerfile .

FROM python:3.13-slim-trixie AS build
WORKDIR /source
COPY pyproject.toml README.md LICENSE ./
COPY companion companion
COPY templates templates
COPY static static
RUN python -m venv --without-pip /opt/companion \
    && python -m pip --python /opt/companion/bin/python install --no-cache-dir ".[postgresql]"

FROM python:3.13-slim-trixie AS base
RUN useradd --uid 10001 --no-create-home --home-dir /data companion \
    && install --directory --owner companion --group companion --mode 700 /data
COPY --from=build /opt/companion /opt/companion
ENV PATH=/opt/companion/bin:$PATH COMPANION_DATA_DIR=/data
EXPOSE 8737
HEALTHCHECK --interval=30s --timeout=10s --start-period=2m \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8737); c.request('GET', '/health'); exit(c.getresponse().status != 200)"]
CMD ["companion", "serve", "--no-browser"]

# Backups of PostgreSQL need its client, which must be no older than the server in compose.yaml.
FROM base AS app-for-postgresql
RUN apt-get update \
    && apt-get install --yes --no-install-recommends postgresql-client-17 \
    && rm -rf /var/lib/apt/lists/*
USER 10001
VOLUME /data

FROM base AS app
USER 10001
VOLUME /data

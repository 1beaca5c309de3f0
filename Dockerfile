FROM python:3.11-slim-trixie AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY . .
RUN UV_PROJECT_ENVIRONMENT=/app uv sync --locked --no-dev --no-editable --compile-bytecode

FROM python:3.11-slim-trixie
# For pg_dump, which must be no older than the server in docker-compose.yml.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends postgresql-client-17 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 1000 woundbook \
    && install --directory --owner woundbook --mode 700 /data
COPY --from=build /app /app
ENV PATH=/app/bin:$PATH WOUNDBOOK_DATA_DIR=/data
USER woundbook
VOLUME /data
EXPOSE 8420
HEALTHCHECK --interval=10s --timeout=10s --start-period=60s \
    CMD ["python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8420/health')"]
CMD ["woundbook", "--no-browser"]

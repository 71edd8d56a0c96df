# From the top of the checkout: docker build -f deploy/Dockerfile -t wicked-table .
FROM python:3.11-slim-bookworm AS build
RUN python -m venv /opt/wicked-table
COPY requirements.txt /source/
RUN /opt/wicked-table/bin/pip install --no-cache-dir --no-deps -r /source/requirements.txt
COPY . /source
RUN /opt/wicked-table/bin/pip install --no-cache-dir --no-deps /source

FROM python:3.11-slim-bookworm
RUN useradd --system --uid 999 wicked && install -d -o wicked -m 700 /data
COPY --from=build /opt/wicked-table /opt/wicked-table
ENV PATH=/opt/wicked-table/bin:$PATH \
    WICKED_DATA_DIR=/data \
    WICKED_HOST=0.0.0.0 \
    WICKED_LOG_FORMAT=json \
    WICKED_LOG_LEVEL=info
USER wicked
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s --timeout=15s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["wicked-table"]
CMD ["serve"]

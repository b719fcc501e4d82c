FROM python:3.15-slim

ENV PATH=/opt/explorer/bin:$PATH NUMBA_CACHE_DIR=/var/cache/explorer XDG_DATA_HOME=/data

COPY . /tmp/source
RUN python -m venv /opt/explorer \
    && /opt/explorer/bin/pip install --no-cache-dir /tmp/source \
    && rm -r /tmp/source \
    && useradd --system --uid 10001 explorer \
    && install -d -o explorer "$NUMBA_CACHE_DIR" "$XDG_DATA_HOME"

USER 10001
# Compiling now makes the first start as quick as any other.
RUN safe-rl-explorer solve --slip 0.1 > /dev/null \
    && safe-rl-explorer lab | cut -d ' ' -f 1 | xargs -n 1 safe-rl-explorer lab > /dev/null

VOLUME /data
EXPOSE 5006
HEALTHCHECK --interval=30s --timeout=5s --start-period=60s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:5006/healthz', timeout=4)"]
ENTRYPOINT ["safe-rl-explorer"]
CMD ["host", "--no-browser"]

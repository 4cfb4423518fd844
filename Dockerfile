# See docs/hosting.md. The scores, their daily copies and the secret key are in the volume /data.
ARG BASE=python:3.13-slim

FROM ${BASE} AS build
COPY . /source
RUN python3 -m venv /opt/marquoir \
 && /opt/marquoir/bin/pip install --no-cache-dir "/source[photo,postgres]"

FROM ${BASE}
COPY --from=build /opt/marquoir /opt/marquoir
RUN useradd --uid 10001 marquoir && install -d -o marquoir -g marquoir -m 700 /data
ENV PATH=/opt/marquoir/bin:$PATH MARQUOIR_DATA=/data
USER 10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=30s CMD ["python3", "-c", "import urllib.request as web; web.build_opener(web.ProxyHandler({})).open('http://127.0.0.1:8000/healthz', timeout=10)"]
CMD ["marquoir", "serve", "--host", "0.0.0.0", "--no-browser"]

# The Datastore server. compose.yaml shows how to run it.
FROM python:3.13-slim

WORKDIR /source
COPY pyproject.toml hatch_build.py README.md ./
COPY reference/entitygroups reference/entitygroups
COPY conformance conformance
RUN pip install --no-cache-dir ".[server]"
RUN useradd --create-home datastore && install --directory --owner datastore /data

USER datastore
WORKDIR /data
EXPOSE 8081
HEALTHCHECK --interval=2s CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1:8081'); c.request('GET', '/'); assert c.getresponse().status == 200"]
ENTRYPOINT ["entitygroups", "serve", "--host-port=0.0.0.0:8081"]

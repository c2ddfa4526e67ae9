# Build from the top of the checkout: docker build -f deploy/Dockerfile .
FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/klassement \
    && /opt/klassement/bin/pip install --no-cache-dir -r /source/requirements.txt /source

FROM python:3.11-slim
COPY --from=build /opt/klassement /opt/klassement
RUN useradd --create-home klassement && install -d -m 700 -o klassement /var/lib/klassement
USER klassement
WORKDIR /home/klassement
ENV PATH=/opt/klassement/bin:$PATH PYTHONUNBUFFERED=1
EXPOSE 8000
CMD ["gunicorn", "federation.wsgi", "--bind", "0.0.0.0:8000", "--workers", "2", "--threads", "40", "--config", "python:federation.gunicorn_hooks", "--preload", "--no-control-socket"]

# The gRPC server, with its models. Build it from the top of the checkout:
#   docker build -f deploy/docker/front.Dockerfile -t regender:0.1.0 .
FROM python:3.12-slim-bookworm

RUN --mount=type=bind,target=/src \
    python3 -m venv --without-pip /opt/regender \
    && pip --python /opt/regender/bin/python install --no-cache-dir /src
COPY deploy/docker/front_health.py /opt/regender/front_health.py

ENV PATH=/opt/regender/bin:$PATH \
    OPENBLAS_NUM_THREADS=1 \
    REGENDER_HOST=0.0.0.0 \
    REGENDER_HEALTH_PORT=50052 \
    REGENDER_METRICS_PORT=9464
USER 1000:1000
EXPOSE 50051 9464
HEALTHCHECK --interval=10s --start-period=60s CMD ["python3", "/opt/regender/front_health.py"]
ENTRYPOINT ["regender"]
CMD ["serve"]

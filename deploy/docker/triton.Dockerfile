# The model tier. Build it from the same checkout as the front, which refuses other models:
#   docker build -f deploy/docker/triton.Dockerfile --target cpu -t regender-triton-cpu:0.1.0 .
#   docker build -f deploy/docker/triton.Dockerfile --target gpu -t regender-triton-gpu:0.1.0 .
FROM nvcr.io/nvidia/tritonserver:26.04-py3 AS base

# With numpy 2, Triton's Python backend returns empty outputs.
RUN --mount=type=bind,target=/src \
    python3 -m venv --without-pip /opt/regender \
    && pip --python /opt/regender/bin/python install --no-cache-dir /src "numpy<2"
COPY deploy/docker/triton_start.py /opt/regender/triton_start.py

# The Python backend runs the models in the first environment on PATH.
ENV PATH=/opt/regender/bin:$PATH \
    OPENBLAS_NUM_THREADS=1
HEALTHCHECK --interval=10s --start-period=120s \
    CMD ["curl", "--fail", "--silent", "--noproxy", "*", "http://127.0.0.1:8000/v2/health/ready"]


FROM base AS gpu

# The two runtimes install the same files. This one uses the image's CUDA 13.
RUN pip --python /opt/regender/bin/python uninstall --yes onnxruntime \
    && pip --python /opt/regender/bin/python install --no-cache-dir \
        "onnxruntime-gpu>=1.32,<2" "onnx>=1.17" "numpy<2"
USER 1000:1000
ENTRYPOINT ["python3", "/opt/regender/triton_start.py", "--model-config-name=gpu"]


FROM base AS cpu

USER 1000:1000
ENTRYPOINT ["python3", "/opt/regender/triton_start.py"]

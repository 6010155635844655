"""The front image's health check. Exits with 0 if the server in this container is ready."""

import os
import sys

import grpc
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub

host = os.environ["REGENDER_HOST"].strip("[]")
host = "localhost" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
address = f"{host}:{os.environ['REGENDER_HEALTH_PORT']}"
with grpc.insecure_channel(address, [("grpc.enable_http_proxy", 0)]) as channel:
    try:
        status = HealthStub(channel).Check(HealthCheckRequest(), timeout=5).status
    except grpc.RpcError as error:
        sys.exit(f"no answer from {address}: {error.code().name}")
sys.exit(0 if status == HealthCheckResponse.SERVING else "not ready")

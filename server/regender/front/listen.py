"""Opens the server's ports."""

import grpc
from grpc_health.v1 import health, health_pb2_grpc
from grpc_reflection.v1alpha import reflection
from prometheus_client import start_http_server

from regender.front.health import Monitor
from regender.front.service import Service
from regender.front.settings import Settings
from regender_client import InputError, RegenderError, wire
from regender_client.security import check_certificates, read_file

_OPTIONS = [
    ("grpc.so_reuseport", 0),  # Or a second server would share the port silently.
    ("grpc.max_receive_message_length", wire.MAX_MESSAGE_BYTES),
    ("grpc.http2.min_ping_interval_without_data_ms", 5000),
    ("grpc.keepalive_permit_without_calls", 1),
    ("grpc.keepalive_time_ms", 60_000),
    # Clients then look up new replicas. With no grace set, open streams are not cut.
    ("grpc.max_connection_age_ms", 120_000),
]


def credentials(settings: Settings) -> grpc.ServerCredentials | None:
    check_certificates(settings.tls_client_ca, settings.tls_cert, settings.tls_key)
    if not settings.tls_cert:
        if settings.tls_client_ca:
            raise InputError("--tls-client-ca needs --tls-cert and --tls-key")
        return None
    key, cert, ca = map(read_file, (settings.tls_key, settings.tls_cert, settings.tls_client_ca))
    return grpc.ssl_server_credentials(
        [(key or b"", cert or b"")], ca, require_client_auth=bool(ca)
    )


def _bind(server: grpc.aio.Server, host: str, port: int, tls: grpc.ServerCredentials | None) -> str:
    host = f"[{host}]" if ":" in host and not host.startswith("[") else host
    address = f"{host}:{port}"
    try:
        bound = server.add_secure_port(address, tls) if tls else server.add_insecure_port(address)
    except RuntimeError:
        raise RegenderError(
            f"cannot listen on {address}: it is in use, or not this machine's"
        ) from None
    return f"{host}:{bound}"


async def listen(
    settings: Settings, tls: grpc.ServerCredentials | None, service: Service, monitor: Monitor
) -> tuple[list[grpc.aio.Server], dict[str, str]]:
    """Returns the running servers, and the address of each port."""
    server = grpc.aio.server(options=_OPTIONS)
    server.add_generic_rpc_handlers([service.handlers()])
    reflection.enable_server_reflection(
        [wire.SERVICE, health.SERVICE_NAME, reflection.SERVICE_NAME], server
    )
    servers, addresses = [server], {"address": _bind(server, settings.host, settings.port, tls)}
    if settings.health_port is not None:
        servers.append(grpc.aio.server(options=_OPTIONS))
        addresses["health"] = _bind(servers[1], settings.host, settings.health_port, None)
    if settings.metrics_port is not None:
        try:
            http, _ = start_http_server(settings.metrics_port, settings.host.strip("[]"))
        except OSError as error:
            raise RegenderError(
                f"cannot listen on port {settings.metrics_port}: {error.strerror}"
            ) from None
        addresses["metrics"] = f"{settings.host}:{http.server_port}"
    for each in servers:
        health_pb2_grpc.add_HealthServicer_to_server(monitor.servicer, each)
        await each.start()
    return servers, addresses

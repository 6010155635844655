"""The settings of `regender serve`. `cli/serve.py` explains each."""

from dataclasses import dataclass
from pathlib import Path

from regender.admission import Limits
from regender.engine import EngineSettings
from regender_client.security import Security


@dataclass(frozen=True)
class Settings:
    host: str
    port: int
    health_port: int | None
    metrics_port: int | None
    models: tuple[Path, ...]
    threads: int
    batch_tokens: int
    triton: str | None
    triton_calls: int
    triton_security: Security
    limits: Limits
    engines: EngineSettings
    max_queue: int
    max_streams: int
    drain_delay: float
    grace: float
    tls_cert: Path | None
    tls_key: Path | None
    tls_client_ca: Path | None
    token_file: Path | None

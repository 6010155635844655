"""`regender serve`."""

import os
from typing import Any

import click

from regender.admission import BATCH_TOKENS, Limits
from regender.cli import options
from regender.cli.options import FILE, POSITIVE, option
from regender.cpus import usable_cpus

_PORT = click.IntRange(0, 65535)
_SECONDS = click.FloatRange(0)
_QUEUE_PER_THREAD = 2500


@click.command()
@option("--host", default="127.0.0.1", help="The address to listen on.")
@option("--port", type=_PORT, default=50051, help="The gRPC port. 0 takes a free one.")
@option("--health-port", type=_PORT, help="A second port with only the health service, never TLS.")
@option("--metrics-port", type=_PORT, help="An HTTP port for Prometheus.")
@options.models
@option(
    "--triton", metavar="local|HOST:PORT", help="Run the models on Triton.  [default: embedded]"
)
@option(
    "--triton-calls",
    type=POSITIVE,
    help="Calls to Triton at once, in each lane.  [default: threads + 2]",
)
@options.security("triton-", "Triton")
@option("--batch-tokens", type=POSITIVE, default=BATCH_TOKENS, help="The tokens in one model call.")
@option("--max-items", type=POSITIVE, default=Limits.items, help="The most items in a message.")
@option(
    "--max-queue",
    type=click.IntRange(2),
    help=f"Code points of unary calls waiting in a lane.  [default: {_QUEUE_PER_THREAD} a thread]",
)
@option("--max-streams", type=POSITIVE, default=256, help="The most open streams.")
@option(
    "--drain-delay",
    type=_SECONDS,
    default=0.0,
    help="Seconds to keep answering after SIGTERM, while balancers notice.",
)
@option("--grace", type=_SECONDS, default=15.0, help="Seconds that open calls then have to finish.")
@option("--tls-cert", type=FILE, help="The server's certificate chain, in PEM.")
@option("--tls-key", type=FILE, help="Its key.")
@option("--tls-client-ca", type=FILE, help="Demand client certificates signed by this authority.")
@option("--token-file", type=FILE, help="Demand one of this file's bearer tokens.")
@option(
    "--log-level",
    type=click.Choice(["debug", "info", "warning", "error"]),
    default="info",
    help="debug logs every call.",
)
def serve(log_level: str, **flags: Any) -> None:
    """Runs the gRPC server."""
    # Or numpy starts a thread for each of the host's cores, whatever the CPU limit.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    import uvloop

    from regender.front import server
    from regender.front.settings import Settings
    from regender.logs import log_as_json
    from regender_client.security import Security

    log_as_json(log_level)
    threads = flags["threads"] = flags["threads"] or usable_cpus()
    flags["max_queue"] = flags["max_queue"] or _QUEUE_PER_THREAD * threads
    flags["triton_calls"] = flags["triton_calls"] or threads + 2
    limits = Limits(*(flags.pop(f"max_{name}") for name in ("text_length", "items", "variants")))
    security = Security(*(flags.pop(f"triton_{name}") for name in options.SECURITY))
    engines = options.engine_settings(flags)
    rest = {name: value for name, value in flags.items() if not hasattr(engines, name)}
    settings = Settings(limits=limits, triton_security=security, engines=engines, **rest)
    uvloop.run(server.serve(settings))

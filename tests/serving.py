"""A real Triton, and ways to look at a running server."""

import random
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from urllib.request import ProxyHandler, build_opener

import grpc
import psutil
from grpc_health.v1 import health_pb2, health_pb2_grpc
from prometheus_client.parser import text_string_to_metric_families

from regender.engine import EngineSettings
from regender.tagger.folder import find_models
from regender.tier.process import TritonProcess
from regender_client.v1.regender_pb2_grpc import RegenderServiceStub
from support import eventually


def free_port():
    """Lies below the ports that the system deals out, so it stays free across a restart."""
    while True:
        port = random.SystemRandom().randrange(20_000, 32_000)
        with socket.socket() as trial:
            try:
                trial.bind(("127.0.0.1", port))
            except OSError:
                continue
        return port


@contextmanager
def dead_address():
    """Yields an address that refuses every connection."""
    with socket.socket() as taken:
        taken.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{taken.getsockname()[1]}"


def several(*servers):
    """Returns one gRPC name for the addresses of all the servers."""
    return "ipv4:" + ",".join(each.address for each in servers)


def channel(address):
    own = [("grpc.use_local_subchannel_pool", 1), ("grpc.enable_http_proxy", 0)]
    return grpc.insecure_channel(address, own)


@contextmanager
def stub(server):
    """Yields the generated stub, with none of the SDK's retries."""
    with channel(server.address) as opened:
        yield RegenderServiceStub(opened)


def health(address, service=""):
    with channel(address) as opened:
        request = health_pb2.HealthCheckRequest(service=service)
        answer = health_pb2_grpc.HealthStub(opened).Check(request, timeout=60)
    return answer.ServingStatus.Name(answer.status)


def wait_until_ready(server):
    eventually(lambda: health(server.address) == "SERVING", 120)


def scrape(server):
    with build_opener(ProxyHandler({})).open(f"http://{server.ports['metrics']}/metrics") as page:
        return page.read().decode()


def samples(server):
    families = text_string_to_metric_families(scrape(server))
    return [sample for family in families for sample in family.samples]


def metric(server, name, **labels):
    """Returns the sum of the series that have these labels."""
    return sum(
        each.value
        for each in samples(server)
        if each.name == f"regender_{name}" and labels.items() <= each.labels.items()
    )


def settled(read):
    """Returns the value once it is above zero and has stopped changing."""

    def still():
        before = read()
        time.sleep(0.5)
        return before == read() and before

    return eventually(still)


def running(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def model_processes(pid, model):
    """Returns the processes that run a model, among the descendants of `pid`."""
    found = []
    for each in psutil.Process(pid).children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            if running(each) and f"{model}/1/model.py" in " ".join(each.cmdline()):
                found.append(each)
    return found


class Triton:
    """NVIDIA's binary on a loopback port, under explicit model control."""

    def __init__(self, *flags, instances=1, engines=None):
        port = free_port()
        self.address = f"127.0.0.1:{port}"
        self.process = TritonProcess(find_models(), instances, engines or EngineSettings())
        self._flags = (
            "--grpc-address=127.0.0.1",
            f"--grpc-port={port}",
            *flags,
        )

    def start(self):
        self.process.start(*self._flags)
        eventually(self._listening, 120)

    def _listening(self):
        assert self.process.pid, self.process.last_words()
        sockets = psutil.Process(self.process.pid).net_connections()
        return any(each.status == psutil.CONN_LISTEN for each in sockets)

    @contextmanager
    def paused(self):
        """Calls wait until the block ends, as they do at a tier that is too busy."""
        process = psutil.Process(self.process.pid)
        process.suspend()
        try:
            yield
        finally:
            with suppress(psutil.NoSuchProcess):
                process.resume()

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.process.close()
            raise
        return self

    def __exit__(self, *_):
        self.process.stop(0)
        self.process.close()


class Authority:
    """A certificate authority, with a certificate for 127.0.0.1 that either side can show."""

    def __init__(self, folder):
        self.ca, self.cert, self.key = (folder / f"{name}.pem" for name in ("ca", "cert", "key"))
        ca_key = folder / "ca-key.pem"
        _certify(self.ca, ca_key, f"/CN={folder.name}")
        _certify(
            *(self.cert, self.key, "/CN=regender"),
            *("-CA", self.ca, "-CAkey", ca_key),
            *("-addext", "subjectAltName=IP:127.0.0.1"),
            *("-addext", "basicConstraints=CA:FALSE"),
        )


def _certify(cert, key, subject, *more):
    command = "openssl req -x509 -nodes -days 2 -newkey ec -pkeyopt ec_paramgen_curve:P-256"
    files = ("-out", cert, "-keyout", key, "-subj", subject)
    subprocess.run([*command.split(), *files, *more], check=True, capture_output=True)

"""Starting, draining, and what is left afterwards."""

import json
import os
import queue
import signal
from pathlib import Path

import psutil
import pytest
from grpc import StatusCode

from regender.cpus import usable_cpus
from regender_client import Client
from regender_client.v1 import regender_pb2 as pb
from sentences import FEMININE, HE, SHE, message
from serving import (
    dead_address,
    health,
    metric,
    model_processes,
    running,
    stub,
    wait_until_ready,
)
from support import Server, cli, eventually

REQUEST = pb.RewriteRequest(item=message())


def listening(process):
    return [each.laddr for each in process.net_connections() if each.status == psutil.CONN_LISTEN]


def test_it_listens_on_loopback(server):
    hosts = {
        each.ip.removeprefix("::ffff:") for each in listening(psutil.Process(server.process.pid))
    }
    assert hosts == {"127.0.0.1"}


def test_a_port_in_use_is_an_error(server):
    done = cli("serve", "--port", server.address.split(":")[1])
    assert done.returncode == 1
    assert f"cannot listen on {server.address}" in done.stderr


def test_without_its_tier_it_is_alive_but_not_ready():
    with dead_address() as triton, Server("--triton", triton) as front, stub(front) as raw:
        assert health(front.address) == "NOT_SERVING"
        assert health(front.address, "liveness") == "SERVING"
        assert raw.Rewrite.future(REQUEST).code() == StatusCode.UNAVAILABLE
        assert front.stop() == 0


def test_sigterm_finishes_the_work_in_hand(triton):
    requests = queue.Queue()
    requests.put(pb.RewriteStreamRequest(items=[message()]))
    # No grace period ends within the test, so an open stream or health watch would hang it.
    flags = ("--triton", triton.address, "--metrics-port", 0, "--grace", 600)
    with Server(*flags) as front, stub(front) as raw, Client(front.address) as watching:
        wait_until_ready(front)
        watching.info()
        with triton.paused():
            call, stream = raw.Rewrite.future(REQUEST), raw.RewriteStream(iter(requests.get, None))
            eventually(lambda: metric(front, "queue_code_points") == 2 * (len(HE) + 8))
            front.process.terminate()
            eventually(lambda: metric(front, "ready") == 0)
        assert call.result().result.text == SHE
        assert next(stream).results[0].text == SHE
        assert stream.code() == StatusCode.UNAVAILABLE
        requests.put(None)
        assert front.process.wait(60) == 0


def test_during_the_drain_delay_it_answers_but_is_not_ready():
    with Server("--drain-delay", 600) as front, stub(front) as raw:
        try:
            front.process.terminate()
            eventually(lambda: health(front.address) == "NOT_SERVING")
            assert raw.Rewrite(REQUEST).result.text == SHE
        finally:
            front.process.kill()


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL], ids=["SIGTERM", "SIGKILL"])
def test_a_local_triton_opens_no_port_and_never_outlives_the_server(how):
    with Server("--triton", "local", "--threads", 1) as front, Client(front.address) as sdk:
        assert sdk.info().backend == "triton"
        assert sdk.rewrite(HE, **FEMININE).text == SHE
        children = psutil.Process(front.process.pid).children(recursive=True)
        assert [address for each in children for address in listening(each)] == []
        (model,) = model_processes(front.process.pid, "tagger_ar")
        folder = Path(model.cmdline()[1]).parents[3]
        assert list(Path("/dev/shm").glob(f"{folder.name}*"))
        assert front.stop(how) == (0 if how == signal.SIGTERM else -how)
    eventually(lambda: not any(map(running, children)))
    assert not folder.exists()
    assert not list(Path("/dev/shm").glob(f"{folder.name}*"))


@pytest.mark.parametrize(
    ("files", "limit"),
    [
        ({"cpu.max": "50000 100000\n"}, 1),
        ({"cpu.max": "150000 100000\n"}, 2),
        ({"cpu.max": "max 100000\n"}, None),
        ({"cpu/cpu.cfs_quota_us": "100000\n", "cpu/cpu.cfs_period_us": "100000\n"}, 1),
        ({"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}, None),
        ({}, None),
    ],
)
def test_the_cpu_count_follows_the_cgroup_limit(tmp_path, files, limit):
    (tmp_path / "cpu").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    cores = len(os.sched_getaffinity(0))
    assert usable_cpus(tmp_path) == min(cores, limit or cores)


def test_threads_follow_the_cpu_count(server):
    assert server.ports["threads"] == usable_cpus()
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        front = Server()
    finally:
        os.sched_setaffinity(0, cores)
    assert (front.stop(signal.SIGINT), front.ports["threads"]) == (0, 1)
    assert [json.loads(line)["message"] for line in front.log] == ["ready", "listening", "draining"]

"""The front mends its model tier by itself."""

import psutil
from tritonclient.grpc import InferenceServerClient

from regender_client import Client
from sentences import FEMININE, HE, SHE
from serving import Triton, health, metric, model_processes, running, several, wait_until_ready
from support import Server, eventually


def answers(front):
    with Client(front.address, timeout=120) as client:
        return [each.text for _ in range(4) for each in client.stream([HE], **FEMININE)]


def test_a_local_triton_is_restarted_when_it_or_a_model_process_dies():
    with Server("--triton", "local", "--threads", 1) as front:
        for victim in (lambda model: model, psutil.Process.parent):
            (model,) = model_processes(front.process.pid, "tagger_ar")
            family = [model.parent(), *model.parent().children()]
            victim(model).kill()
            eventually(lambda: health(front.address) == "NOT_SERVING")  # With no call to tell it.
            assert health(front.address, "liveness") == "SERVING"
            assert answers(front) == [SHE] * 4
            assert not any(map(running, family))


def test_a_model_process_is_reloaded_on_the_one_replica_that_lost_it():
    with (
        Triton() as triton,
        Triton() as second,
        Server("--triton", several(triton, second), "--metrics-port", 0) as front,
    ):
        wait_until_ready(front)
        for _ in range(2):  # The second time, nothing in the model's folder has changed.
            dead = model_processes(second.process.pid, "tagger_ar")
            for each in dead:
                each.kill()
            eventually(lambda dead=dead: not any(map(running, dead)))
            eventually(
                lambda: answers(front) and model_processes(second.process.pid, "tagger_ar"), 240
            )
            assert answers(front) == [SHE] * 4
        assert metric(front, "recoveries_total") >= 2


def test_an_unloaded_model_is_loaded_again():
    with Triton() as triton, Server("--triton", triton.address) as front:
        wait_until_ready(front)
        (old,) = model_processes(triton.process.pid, "tagger_ar")
        with InferenceServerClient(triton.address) as control:
            control.unload_model("tagger_ar")
        eventually(lambda: not running(old))
        assert answers(front) == [SHE] * 4

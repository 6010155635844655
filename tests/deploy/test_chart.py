"""The chart's objects, as Helm and a real Kubernetes API server see them."""

import json
import secrets
import ssl
import subprocess
from contextlib import suppress
from http.client import HTTPSConnection

import pytest
import yaml

from deploy.chart import CHART, SECRETS, helm_template, pod_spec, render
from deploy.processes import Daemon, free_port
from programs import program

MODES = ("embedded", "triton-cpu", "triton-gpu")
STRICTLY = "?dryRun=All&fieldValidation=Strict"
_SCHEDULING = {
    "env": [{"name": "REGENDER_THREADS", "value": "1"}],
    "volumes": [{"name": "models", "persistentVolumeClaim": {"claimName": "models"}}],
    "volumeMounts": [{"name": "models", "mountPath": "/models"}],
    "podAnnotations": {"team": "text"},
    "nodeSelector": {"pool": "text"},
    "tolerations": [{"key": "nvidia.com/gpu", "operator": "Exists"}],
    "affinity": {"nodeAffinity": {}},
    "maxUnavailable": "25%",
}
_QUEUE_TIME = {
    "type": "Pods",
    "pods": {
        "metric": {"name": "triton_queue_microseconds"},
        "target": {"type": "AverageValue", "averageValue": "5000"},
    },
}
EVERYTHING = {
    "image": {"registry": "registry.example", "tag": "7", "pullSecrets": ["pull"]},
    "secrets": SECRETS,
    "front": _SCHEDULING | {"autoscaling": {"enabled": True}},
    "triton": _SCHEDULING
    | {"autoscaling": {"enabled": True, "metrics": [_QUEUE_TIME]}, "runtimeClassName": "nvidia"},
    "monitoring": {"dashboard": True},
}


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    """Calls an API server, whose namespace `text` enforces the restricted pod standard."""
    etcd, apiserver = program("etcd"), program("kube-apiserver")
    folder, token, port = tmp_path_factory.mktemp("kube"), secrets.token_hex(), free_port()
    store, peer = (f"http://127.0.0.1:{free_port()}" for _ in range(2))
    subprocess.run([program("openssl"), "genrsa", "-out", folder / "key"], check=True)
    (folder / "tokens").write_text(f"{token},test,1,system:masters\n")

    def call(path, body=None):
        context = ssl.create_default_context(cafile=folder / "apiserver.crt")
        connection = HTTPSConnection("127.0.0.1", port, context=context, timeout=30)
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        try:
            connection.request("POST" if body else "GET", path, body and json.dumps(body), headers)
            response = connection.getresponse()
            return response.status, response.getheader("Warning"), response.read().decode()
        finally:
            connection.close()

    def ready():
        with suppress(OSError):
            return call("/readyz")[0] == 200

    with (
        Daemon(
            etcd,
            f"--data-dir={folder}/etcd",
            f"--listen-client-urls={store}",
            f"--advertise-client-urls={store}",
            f"--listen-peer-urls={peer}",
        ),
        Daemon(
            apiserver,
            f"--etcd-servers={store}",
            "--bind-address=127.0.0.1",
            "--advertise-address=127.0.0.1",
            f"--secure-port={port}",
            f"--cert-dir={folder}",
            f"--token-auth-file={folder}/tokens",
            f"--service-account-key-file={folder}/key",
            f"--service-account-signing-key-file={folder}/key",
            "--service-account-issuer=https://kubernetes.default.svc",
            "--service-cluster-ip-range=10.0.0.0/24",
            "--endpoint-reconciler-type=none",
            "--disable-admission-plugins=ServiceAccount,RuntimeClass",
        ) as server,
    ):
        server.wait_for(ready)
        labels = {f"pod-security.kubernetes.io/{how}": "restricted" for how in ("enforce", "warn")}
        assert (
            call("/api/v1/namespaces", {"metadata": {"name": "text", "labels": labels}})[0] == 201
        )
        yield call


def submit(api, manifest):
    version = manifest["apiVersion"]
    plural = manifest["kind"].lower().replace("policy", "policie") + "s"
    root = "apis" if "/" in version else "api"
    return api(f"/{root}/{version}/namespaces/text/{plural}{STRICTLY}", manifest)


@pytest.mark.parametrize("values", [{}, EVERYTHING], ids=["defaults", "everything"])
@pytest.mark.parametrize("mode", MODES)
def test_kubernetes_accepts_every_object_without_a_warning(api, mode, values):
    objects = render(mode=mode, **values)
    kinds = ["Deployment", "Service", "PodDisruptionBudget", "NetworkPolicy"]
    kinds += ["HorizontalPodAutoscaler"] if values else []
    names = ["regender"] if mode == "embedded" else ["regender", "regender-triton"]
    expected = {(kind, name) for kind in kinds for name in names}
    assert set(objects) - {("ConfigMap", "regender-dashboard")} == expected
    pods = [
        {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": n}, "spec": pod_spec(objects, n)}
        for n in names
    ]
    for manifest in [*objects.values(), *pods]:
        status, warning, body = submit(api, manifest)
        assert (status, warning) == (201, None), body


def test_the_validation_notices_a_misspelt_field(api):
    status, _, body = submit(
        api, render(front={"resources": {"limit": {}}})["Deployment", "regender"]
    )
    assert status == 400
    assert "resources.limit" in body


@pytest.mark.parametrize("mode", MODES)
def test_helm_lint_passes(mode):
    values = f"--set=mode={mode},image.registry=registry.example"
    subprocess.run([program("helm"), "lint", "--strict", CHART, values], check=True)


@pytest.mark.parametrize(
    ("values", "complaint"),
    [
        ({"mode": "gpu"}, "mode"),
        ({"front": {"replica": 3}}, "replica"),
        ({"front": {"grace": -1}}, "grace"),
        ({"image": {}}, "set image.registry"),
        ({"secrets": {"clientCa": "callers"}}, "needs secrets.tls"),
        (
            {"mode": "triton-gpu", "triton": {"autoscaling": {"enabled": True}}},
            "set triton.autoscaling.metrics",
        ),
    ],
)
def test_wrong_values_are_refused(values, complaint):
    done = helm_template(**values)
    assert done.returncode == 1
    assert complaint in done.stderr


def test_each_tier_selects_only_its_own_pods():
    objects = render(mode="triton-cpu")
    names = ("regender", "regender-triton")
    pods = {n: objects["Deployment", n]["spec"]["template"]["metadata"]["labels"] for n in names}
    for name in names:
        service = objects["Service", name]["spec"]
        assert service["clusterIP"] == "None"
        for selector in (
            service["selector"],
            objects["PodDisruptionBudget", name]["spec"]["selector"]["matchLabels"],
            objects["NetworkPolicy", name]["spec"]["podSelector"]["matchLabels"],
        ):
            assert [n for n in names if selector.items() <= pods[n].items()] == [name]


def test_only_the_front_may_call_triton_and_no_peers_means_nobody():
    objects = render(mode="triton-cpu", networkPolicy={"clients": [], "scrapers": []})
    front = objects["Deployment", "regender"]["spec"]["selector"]
    assert objects["NetworkPolicy", "regender-triton"]["spec"]["ingress"] == [
        {"ports": [{"port": "grpc"}], "from": [{"podSelector": front}]}
    ]
    assert not objects["NetworkPolicy", "regender"]["spec"]["ingress"]


def test_pods_are_confined_and_have_time_to_drain():
    objects = render(mode="triton-gpu", secrets=SECRETS, front={"drainDelay": 20, "grace": 40})
    front, triton = pod_spec(objects, "regender"), pod_spec(objects, "regender-triton")
    assert [each["terminationGracePeriodSeconds"] for each in (front, triton)] == [65, 65]
    assert [each["name"] for each in triton["volumes"]] == ["tmp", "shm", "triton-tls"]
    assert triton["containers"][0]["resources"]["limits"]["nvidia.com/gpu"] == 1
    assert triton["containers"][0]["image"].startswith("registry.example/team/regender-triton-gpu:")
    for pod in (front, triton):
        assert pod["containers"][0]["securityContext"]["readOnlyRootFilesystem"]
        assert pod["enableServiceLinks"] is False


def test_the_chart_carries_the_rules_and_the_dashboard_unchanged():
    wanted = {"podMonitor": True, "alerts": True, "dashboard": True, "labels": {"release": "p"}}
    objects = render(monitoring=wanted)
    rules = objects["PrometheusRule", "regender"]
    assert rules["spec"] == yaml.safe_load((CHART / "files/alerts.yaml").read_text())
    dashboard = objects["ConfigMap", "regender-dashboard"]["data"]["regender.json"]
    assert json.loads(dashboard) == json.loads((CHART / "files/dashboard.json").read_text())
    for each in (rules, objects["PodMonitor", "regender"]):
        assert each["metadata"]["labels"]["release"] == "p"

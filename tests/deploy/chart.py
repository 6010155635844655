"""Renders the Helm chart, and runs the pods that it describes."""

import json
import subprocess

import grpc
import yaml
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub

from deploy.processes import Container
from programs import program
from support import ROOT

CHART = ROOT / "deploy" / "helm" / "regender"
SECRETS = {"tls": "front", "clientCa": "callers", "tokens": "keys", "tritonTls": "tier"}


def helm_template(**values):
    return subprocess.run(
        [program("helm"), "template", "regender", CHART, "--namespace=text", "--values=-"],
        input=json.dumps({"image": {"registry": "registry.example/team"}} | values),
        capture_output=True,
        text=True,
    )


def render(**values):
    """Returns the objects by kind and name."""
    done = helm_template(**values)
    assert done.returncode == 0, done.stderr
    objects = filter(None, yaml.safe_load_all(done.stdout))
    return {(each["kind"], each["metadata"]["name"]): each for each in objects}


def pod_spec(objects, name):
    return objects["Deployment", name]["spec"]["template"]["spec"]


class Pod(Container):
    """`secrets` has a folder for each Secret."""

    def __init__(self, image, spec, secrets=None, places=None, host=None):
        (self.spec,) = spec["containers"]
        mounts = {each["name"]: each["mountPath"] for each in self.spec["volumeMounts"]}
        folders = {
            mounts[each["name"]]: secrets / each["secret"]["secretName"]
            for each in spec["volumes"]
            if "secret" in each
        }
        env = {each["name"]: each["value"] for each in self.spec.get("env", [])}
        super().__init__(image, self.spec["args"], env, folders | (places or {}), host)

    def address(self, port_name):
        ports = {each["name"]: each["containerPort"] for each in self.spec["ports"]}
        return f"{self.host}:{ports[port_name]}"

    def passes(self, kind):
        """Does what the kubelet does for a startup, liveness or readiness probe."""
        probe = self.spec[f"{kind}Probe"]
        if "exec" in probe:
            return self.succeeds(probe["exec"]["command"])
        request = HealthCheckRequest(service=probe["grpc"].get("service", ""))
        address = f"{self.host}:{probe['grpc']['port']}"
        with grpc.insecure_channel(address, [("grpc.enable_http_proxy", 0)]) as channel:
            try:
                status = HealthStub(channel).Check(request, timeout=5).status
            except grpc.RpcError:
                return False
        return status == HealthCheckResponse.SERVING

    def wait_until_ready(self):
        self.wait_for(lambda: all(map(self.passes, ("startup", "liveness", "readiness"))))

"""The dashboard and the alert rules, against a real Prometheus."""

import json
import math
import re
import subprocess
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

import pytest
import yaml

from deploy.chart import CHART, Pod, pod_spec, render
from deploy.processes import Daemon, free_port
from programs import program
from regender_client import Client, InputError
from support import eventually

RULES = CHART / "files" / "alerts.yaml"
RULE_TESTS = Path(__file__).with_name("alerts.yaml")
DASHBOARD = json.loads((CHART / "files" / "dashboard.json").read_text())
ALERTS = {rule["alert"] for rule in yaml.safe_load(RULES.read_text())["groups"][0]["rules"]}
VARIABLES = {"$namespace": "text", "$job": "regender", "$__rate_interval": "5m"}


def expand(expression):
    return re.sub(r"\$\w+", lambda variable: VARIABLES[variable[0]], expression)


@pytest.fixture(scope="module")
def prometheus(front_image, triton_image, tmp_path_factory):
    """Queries a Prometheus that has scraped a front and a Triton while they were called."""
    binary, folder = program("prometheus"), tmp_path_factory.mktemp("prometheus")
    address = f"127.0.0.1:{free_port()}"
    objects = render(mode="triton-cpu", triton={"args": ["--threads=1"]})

    def get(path, **query):
        url = f"http://{address}/api/v1/{path}?{urlencode(query)}"
        with build_opener(ProxyHandler({})).open(url) as response:
            return json.load(response)["data"]

    with (
        Pod(triton_image, pod_spec(objects, "regender-triton")) as triton,
        Pod(
            front_image,
            pod_spec(objects, "regender"),
            places={"regender-triton.text.svc": triton.host},
        ) as front,
        Client(front.address("grpc")) as client,
    ):
        triton.wait_until_ready()
        front.wait_until_ready()
        pods = {
            "targets": [front.address("metrics"), triton.address("metrics")],
            "labels": {"namespace": "text"},
        }
        config = {
            "global": {"scrape_interval": "1s", "evaluation_interval": "1s"},
            "rule_files": [str(RULES)],
            "scrape_configs": [{"job_name": "regender", "static_configs": [pods]}],
        }
        (folder / "config").write_text(json.dumps(config))

        def called_between_scrapes():
            client.rewrite("أنا سعيد جدا.", lang="ar", speaker="f")
            with pytest.raises(InputError):
                client.rewrite("Hello.", lang="en", speaker="f")
            with suppress(OSError):
                return len(get("query", query="count_over_time(up[5m]) > 2")["result"]) == 2

        with Daemon(
            binary,
            f"--config.file={folder}/config",
            f"--storage.tsdb.path={folder}/data",
            f"--web.listen-address={address}",
        ) as daemon:
            daemon.wait_for(called_between_scrapes)
            yield get


def test_every_dashboard_query_returns_data(prometheus):
    queries = [each["expr"] for panel in DASHBOARD["panels"] for each in panel.get("targets", [])]
    assert len(queries) == 20
    for query in queries:
        series = prometheus("query", query=expand(query))["result"]
        assert any(math.isfinite(float(each["value"][1])) for each in series), query


def test_the_dashboard_shows_what_happened(prometheus):
    def values(title):
        (panel,) = (each for each in DASHBOARD["panels"] if each["title"] == title)
        answers = (prometheus("query", query=expand(each["expr"])) for each in panel["targets"])
        return [(each["metric"], each["value"][1]) for one in answers for each in one["result"]]

    assert values("Ready replicas") == [({}, "1")]
    assert values("Share rewritten and withheld") == [({"lang": "ar"}, "1"), ({"lang": "ar"}, "0")]


def test_the_dashboard_variables_find_the_deployment(prometheus):
    for variable in DASHBOARD["templating"]["list"][1:]:
        series, label = re.fullmatch(r"label_values\((.+), (\w+)\)", variable["query"]).groups()
        found = prometheus(f"label/{label}/values", **{"match[]": expand(series)})
        assert found == [VARIABLES[f"${variable['name']}"]]


def test_the_rules_read_real_metrics_and_see_a_live_server(prometheus):
    named = set(re.findall(r"regender_\w+", RULES.read_text()))
    assert named <= set(prometheus("label/__name__/values"))

    def quiet():
        rules = {rule["name"]: rule for rule in prometheus("rules")["groups"][0]["rules"]}
        assert not [name for name, rule in rules.items() if rule["state"] == "firing"]
        evaluated = {name for name, rule in rules.items() if rule["health"] == "ok"}
        return evaluated == ALERTS and rules["RegenderMetricsMissing"]["state"] == "inactive"

    eventually(quiet)


def test_promtool_checks_the_rules_and_sees_each_one_fire():
    subprocess.run([program("promtool"), "check", "rules", RULES], check=True)
    subprocess.run([program("promtool"), "test", "rules", RULE_TESTS], check=True)
    cases = yaml.safe_load(RULE_TESTS.read_text())["tests"]
    checks = [check for case in cases for check in case["alert_rule_test"]]
    assert {check["alertname"] for check in checks if check.get("exp_alerts")} == ALERTS

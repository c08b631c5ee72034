import base64
import json
import os
import re
import subprocess
from pathlib import Path

import pytest

CHART = "docker/helm/prowl"
URL = "store.url=postgresql://prowl@127.0.0.1:1/prowl"
KEYED = f"{URL},keys.existingSecret=keys"
VALIDATE = ("kubectl", "apply", "--dry-run=server", "--warnings-as-errors", "--output=json", "-f")


def output_of(*command, env=None):
    return subprocess.run(command, env=env, capture_output=True, text=True, check=True).stdout


def setting_names():
    keys = re.findall(r"^(?:# )?([a-z_]+):", Path("config/prowl.yaml").read_text(), re.MULTILINE)
    secrets = ["KEYS", "KEY_FILE", "ADMIN_KEY", "TOKEN_SECRET"]
    return {f"PROWL_{key.upper()}" for key in keys + secrets}


def check_names(variables):
    assert {name for name in variables if name.startswith("PROWL_")} <= setting_names()


@pytest.mark.parametrize(
    "values",
    [
        KEYED,
        "store.existingSecret=db,keys.existingSecret=keys,tls.existingSecret=tls,settings.workers=3",
    ],
)
def test_the_chart_is_valid_and_restricted(kube, values):
    kube("helm", "lint", "--strict", CHART, "--set", values)
    manifests = kube("helm", "template", "big", CHART, "--set", values)
    objects = {
        item["kind"]: item for item in json.loads(kube(*VALIDATE, "-", text=manifests))["items"]
    }
    assert objects.keys() >= {"Deployment", "Service", "PodDisruptionBudget"}
    assert ("Secret" in objects) == (values == KEYED)
    container = objects["Deployment"]["spec"]["template"]["spec"]["containers"][0]
    assert container["resources"]["limits"].keys() == {"cpu", "memory"}
    check_names(variable["name"] for variable in container["env"])
    [keys] = (mount["mountPath"] for mount in container["volumeMounts"] if mount["name"] == "keys")
    assert {"name": "PROWL_KEYS_FILE", "value": f"{keys}/keys.yaml"} in container["env"]


def test_a_template_never_makes_up_a_key(kube):
    with pytest.raises(RuntimeError, match=r"set keys\.existingSecret"):
        kube("helm", "template", "big", CHART, "--set", URL)
    first, second = (kube("helm", "template", "big", CHART, "--set", KEYED) for _ in range(2))
    assert first == second


def test_the_server_refuses_what_is_not(kube):
    manifests = kube("helm", "template", "big", CHART, "--set", KEYED)
    with pytest.raises(RuntimeError, match="unknown field"):
        kube(*VALIDATE, "-", text=manifests.replace("readinessProbe", "readyProbe"))
    with pytest.raises(RuntimeError, match="restricted"):
        kube(*VALIDATE, "-", text=manifests.replace("Escalation: false", "Escalation: true"))
    with pytest.raises(RuntimeError, match=r"set store\.url"):
        kube("helm", "template", "big", CHART)


def test_an_upgrade_keeps_the_generated_key(kube):
    def admin_key():
        secret = json.loads(kube("kubectl", "get", "secret", "prowl", "--output=json"))
        return base64.b64decode(secret["data"]["admin-key"])

    kube("helm", "lint", "--strict", CHART, "--set", URL)
    kube("helm", "install", "prowl", CHART, "--set", URL)
    kube(*VALIDATE, "-", text=kube("helm", "get", "manifest", "prowl").replace("prowl", "copy"))
    first = admin_key()
    more = "settings: {max_entities: 2000000}"
    kube("helm", "upgrade", "prowl", CHART, "--set", URL, "--values=-", text=more)
    assert len(first) == 64
    assert admin_key() == first
    assert '"value": "2000000"' in kube("kubectl", "get", "deployment", "prowl", "--output=json")


def test_the_sidecar_is_valid(kube):
    sidecar = json.loads(kube(*VALIDATE, "docker/sidecar.yaml"))["spec"]["initContainers"][0]
    assert sidecar["restartPolicy"] == "Always"
    check_names(variable["name"] for variable in sidecar["env"])


def compose_services(*flags):
    return json.loads(output_of("docker-compose", *flags, "config", "--format=json"))["services"]


def test_compose_has_its_profiles_and_files_and_publishes_only_on_loopback():
    assert compose_services().keys() == {"secrets", "prowl"}
    services = compose_services("--profile=monitoring", "--profile=cluster")
    assert services.keys() >= {"prometheus", "grafana", "postgres", "haproxy", "node-3"}
    for service in services.values():
        check_names(service.get("environment", {}))
        assert all(port["host_ip"] == "127.0.0.1" for port in service.get("ports", []))
        for volume in service["volumes"]:
            assert volume["type"] == "volume" or Path(volume["source"]).is_file()


def test_the_generated_key_stays_and_opens_the_server_of_compose(tmp_path):
    output_of("sh", "docker/first-run.sh", tmp_path)
    key = (tmp_path / "admin.key").read_text()
    assert key.strip() not in output_of("sh", "docker/first-run.sh", tmp_path)
    assert (tmp_path / "admin.key").read_text() == key

    given = compose_services()["prowl"]["environment"]
    env = {name: value.replace("/etc/prowl", str(tmp_path)) for name, value in given.items()}
    env |= {"PATH": os.environ["PATH"], "PROWL_DATA": str(tmp_path / "worlds")}
    serve = ["prowl", "serve", "--listen=127.0.0.1:0", "--http=off", "--metrics=127.0.0.1:0"]
    with subprocess.Popen(serve, env=env, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = next(line for line in server.stderr if "listening on" in line).split()[-1]
            assert output_of("prowl", "world", "list", "--json", "--server", address, env=env) == ""
            with pytest.raises(subprocess.CalledProcessError):
                output_of("prowl", "world", "list", "--server", address)
        finally:
            server.terminate()

"""Carries out a Dockerfile without Docker: this Python is the base, and a folder is the root."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path

import pytest

from support import ROOT

DOCKER = ROOT / "deploy" / "docker"


def instructions(dockerfile):
    """Returns each instruction's keyword and the rest of it."""
    lines = (DOCKER / dockerfile).read_text().replace("\\\n", " ").splitlines()
    return [tuple(line.split(" ", 1)) for line in lines if line and not line.startswith("#")]


def stages(dockerfile):
    """Returns each stage's instructions by its name, with those that it inherits."""
    found = {}
    for keyword, rest in instructions(dockerfile):
        if keyword == "FROM":
            base, _, name = rest.partition(" AS ")
            stage = found[name] = list(found.get(base, []))
        else:
            stage.append((keyword, rest))
    return found


def _copy_context(target):
    """Copies what .dockerignore lets through."""
    target.mkdir()
    for name in re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE):
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, target / name)
        else:
            shutil.copy(ROOT / name, target / name)


def _script(path, command):
    path.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
    path.chmod(0o755)


def _add_triton(base):
    """Puts the binary of NVIDIA's wheel on PATH, as their image has its own."""
    spec = find_spec("pytriton") or pytest.skip("the triton-local extra is not installed")
    home = Path(spec.origin).parent / "tritonserver"
    backend = base / "backends" / "python"
    backend.mkdir(parents=True)
    stubs = home / "python_backend_stubs" / sysconfig.get_python_version()
    for part in [*(home / "backends" / "python").iterdir(), *stubs.iterdir()]:
        (backend / part.name).symlink_to(part)
    _script(base / "tritonserver", f"{home}/bin/tritonserver --backend-directory={backend.parent}")


class Image:
    def __init__(self, root, dockerfile, stage=""):
        self._root = root
        base = root / "base"
        base.mkdir()
        _script(base / "python3", sys.executable)
        _script(base / "pip", f"{sys.executable} -m pip")
        if "tritonserver" in instructions(dockerfile)[0][1]:
            _add_triton(base)
        self.env = {
            "PATH": f"{base}:{os.defpath}",
            "LD_LIBRARY_PATH": sysconfig.get_config_var("LIBDIR"),
            "TMPDIR": str(root),
        }
        self.cmd = []
        _copy_context(root / "src")
        for keyword, rest in stages(dockerfile)[stage]:
            self._carry_out(keyword, re.sub(r"(?=/opt/|/src\b)", str(root), rest))
        shutil.rmtree(root / "src")

    def _carry_out(self, keyword, rest):
        match keyword:
            case "RUN":
                command = re.sub(r"^--mount=\S+", "", rest)
                variables = os.environ | self.env | {"PIP_COMPILE": "0", "PIP_QUIET": "2"}
                subprocess.run(command, shell=True, env=variables, cwd=self._root, check=True)
            case "COPY":
                source, target = rest.split()
                shutil.copy(self._root / "src" / source, target)
            case "ENV":
                pairs = rest.replace("$PATH", self.env["PATH"]).split()
                self.env |= dict(pair.split("=") for pair in pairs)
            case "ENTRYPOINT" | "CMD" | "HEALTHCHECK":
                setattr(self, keyword.lower(), json.loads(rest[rest.index("[") :]))
            case _:
                assert keyword in ("USER", "EXPOSE"), f"{keyword} is not carried out"

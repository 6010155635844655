"""Runs daemons, and the commands of containers, on loopback."""

import random
import socket
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil

from support import eventually


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def loopback_address():
    """An address for one container, which can then keep its real port numbers."""
    return "127." + ".".join(str(random.SystemRandom().randint(2, 254)) for _ in range(3))


class Daemon:
    def __init__(self, *command, env=None):
        self._log = tempfile.NamedTemporaryFile()  # noqa: SIM115
        self.process = psutil.Popen(
            [*map(str, command)], env=env, cwd="/", stdout=self._log, stderr=self._log
        )

    def log(self):
        with open(self._log.name, errors="replace") as log:
            return log.read()

    def listening(self):
        sockets = self.process.net_connections()
        return {
            (each.laddr.ip.removeprefix("::ffff:"), each.laddr.port)
            for each in sockets
            if each.status == psutil.CONN_LISTEN
        }

    def wait_for(self, condition):
        def holds():
            assert self.process.poll() is None, self.log()
            return condition()

        return eventually(holds)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with suppress(psutil.NoSuchProcess):
            for each in [self.process, *self.process.children(recursive=True)]:
                with suppress(psutil.NoSuchProcess):
                    each.kill()
        self.process.wait()
        print(self.log()[-4000:])  # Shown if the test fails.
        self._log.close()


class Container(Daemon):
    """An image's entry command. `places` replaces the hosts and paths of a real container."""

    def __init__(self, image, arguments=(), env=None, places=None, host=None):
        self.host = host or loopback_address()
        self._places = {"0.0.0.0": self.host} | (places or {})
        self._image = image
        self._env = {key: self._place(value) for key, value in (image.env | (env or {})).items()}
        arguments = list(arguments or image.cmd)
        self._regions = f"regender-test-{self.host}-"
        if "triton_start" in image.entrypoint[-1]:
            self.http_port = free_port()
            self._places["127.0.0.1:8000"] = f"127.0.0.1:{self.http_port}"
            arguments.append(f"--http-port={self.http_port}")
            arguments.append(f"--backend-config=python,shm-region-prefix-name={self._regions}")
        super().__init__(*image.entrypoint, *map(self._place, arguments), env=self._env)

    def _place(self, text):
        for real, here in self._places.items():
            text = text.replace(real, str(here))
        return text

    def succeeds(self, command):
        command = [*map(self._place, command)]
        return subprocess.run(command, env=self._env, capture_output=True).returncode == 0

    def healthy(self):
        return self.succeeds(self._image.healthcheck)

    def __exit__(self, *_):
        super().__exit__()
        for region in Path("/dev/shm").glob(f"{self._regions}*"):
            region.unlink()

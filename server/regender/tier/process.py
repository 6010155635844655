"""Starts and stops NVIDIA's Triton binary, from the `nvidia-pytriton` wheel."""

import os
import shutil
import signal
import subprocess
import sys
import sysconfig
import tempfile
import threading
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from regender.engine import EngineSettings
from regender.tagger.folder import ModelFolder
from regender.tier.repository import lay_out
from regender_client.errors import InputError

_STOP_TIMEOUT_S = 8
# Reads the id of Triton's process group at each start, and an empty line at each stop. Its input
# ends when this process does, however that happens, and it then clears everything away.
_KEEPER = """
trap '' HUP INT TERM
while read -r line; do group=$line; done
[ -z "$group" ] || kill -s KILL -- "-$group"
rm -rf -- "$1" /dev/shm/"${1##*/}"*
"""


class TritonProcess:
    """Listens on a socket in a private folder, so no port is opened."""

    def __init__(
        self, models: dict[str, ModelFolder], instances: int, engines: EngineSettings
    ) -> None:
        self._home = _home()
        self._folder = Path(tempfile.mkdtemp(prefix="regender-"))
        self._process: subprocess.Popen[bytes] | None = None
        self._keeper = subprocess.Popen(
            ["/bin/sh", "-c", _KEEPER, "regender-keeper", self._folder],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            bufsize=0,
            start_new_session=True,
        )
        self._stopping = threading.Lock()
        self._link_backend()
        self._flags = lay_out(self._folder / "models", models.values(), instances, engines.t5_dir)
        self._variables = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": str(instances)}
        if engines.infill_lm:
            self._variables["REGENDER_INFILL_LM"] = engines.infill_lm
        # Triton appends its port to the address, and so to the socket's name.
        self.address = f"unix:{self._folder}/grpc:1"

    def _link_backend(self) -> None:
        backend = self._folder / "backends" / "python"
        backend.mkdir(parents=True)
        for part in (
            self._home / "backends/python/libtriton_python.so",
            self._home / "backends/python/triton_python_backend_utils.py",
            _stub(self._home),
        ):
            (backend / part.name).symlink_to(part)  # A copied stub hangs.

    def start(self, *flags: str) -> None:
        """`flags` override those given here."""
        paths = {
            "PATH": Path(sys.executable).parent,
            "LD_LIBRARY_PATH": sysconfig.get_config_var("LIBDIR"),
        }
        first = {
            name: os.pathsep.join(filter(None, [str(path), os.getenv(name)]))
            for name, path in paths.items()
        }
        command = [
            str(self._home / "bin" / "tritonserver"),
            *self._flags,
            f"--backend-directory={self._folder / 'backends'}",
            f"--backend-config=python,shm-region-prefix-name={self._folder.name}",
            f"--grpc-address=unix:{self._folder}/grpc",
            "--grpc-port=1",
            "--allow-http=false",
            "--allow-metrics=false",
            "--log-info=false",
            "--exit-timeout-secs=2",
            *flags,
        ]
        with (self._folder / "log").open("wb") as log:
            self._process = subprocess.Popen(
                command,
                env=os.environ | first | self._variables,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        self._tell_keeper(str(self._process.pid))

    def _tell_keeper(self, group: str) -> None:
        assert self._keeper.stdin
        with suppress(BrokenPipeError):
            self._keeper.stdin.write(f"{group}\n".encode())

    @property
    def pid(self) -> int | None:
        """None unless Triton is running."""
        return self._process.pid if self._process and self._process.poll() is None else None

    def last_words(self) -> str:
        lines = (self._folder / "log").read_text(errors="replace").splitlines()
        return "\n".join(
            [line for line in lines if line.startswith(("E", "error"))][-3:] or lines[-3:]
        )

    def stop(self, grace: float = _STOP_TIMEOUT_S) -> None:
        with self._stopping:
            if self._process:
                self._process.terminate()
                with suppress(subprocess.TimeoutExpired):
                    self._process.wait(grace)
                with suppress(ProcessLookupError):
                    os.killpg(self._process.pid, signal.SIGKILL)
                self._process.wait()
                self._process = None
                self._tell_keeper("")
        for region in Path("/dev/shm").glob(f"{self._folder.name}*"):
            region.unlink(missing_ok=True)

    def close(self) -> None:
        self.stop()
        self._keeper.communicate()
        shutil.rmtree(self._folder, ignore_errors=True)


def _stub(home: Path) -> Path:
    return (
        home
        / "python_backend_stubs"
        / sysconfig.get_python_version()
        / "triton_python_backend_stub"
    )


def _home() -> Path:
    spec = find_spec("pytriton")
    if not spec or not spec.origin:
        raise InputError(
            '--triton local needs NVIDIA\'s binary: pip install ".[triton-local]" in the checkout'
        )
    home = Path(spec.origin).parent / "tritonserver"
    if not _stub(home).exists():
        raise InputError(
            f"NVIDIA's binary does not support Python {sysconfig.get_python_version()}"
        )
    return home

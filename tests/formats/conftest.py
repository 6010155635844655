import shlex
from contextlib import nullcontext
from dataclasses import dataclass

import pytest

from regender.cli import options
from regender.cli.main import main


@dataclass
class Outcome:
    code: int
    data: bytes
    errors: str

    @property
    def text(self):
        assert self.code == 0, self.errors
        return self.data.decode()

    @property
    def refusal(self):
        assert (self.code, self.data) == (2, b"")
        return self.errors


@pytest.fixture
def rewrite(rewriter, tmp_path, monkeypatch, capfdbinary):
    """Runs `regender rewrite` on a new file, in this process and with the models loaded once."""
    monkeypatch.setattr(options, "open_backend", lambda _: nullcontext(rewriter))
    monkeypatch.chdir(tmp_path)

    def run(name, content, flags="--lang ar --speaker f"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        monkeypatch.setattr("sys.argv", ["regender", "rewrite", name, *shlex.split(flags)])
        with pytest.raises(SystemExit) as stop:
            main()
        out, errors = capfdbinary.readouterr()
        return Outcome(stop.value.code, out, errors.decode())

    return run

"""The proto, the generated code and the wheels."""

import runpy
import subprocess
import sys
import zipfile

from programs import program
from support import ROOT, environment


def test_the_proto_passes_buf_lint():
    subprocess.run([program("buf"), "lint"], cwd=ROOT / "proto", check=True)


def test_the_stubs_are_in_step_with_the_proto(tmp_path):
    script = runpy.run_path(ROOT / "proto" / "generate.py")
    script["generate"](tmp_path)
    generated = {path.name: path.read_text() for path in tmp_path.iterdir()}
    assert len(generated) == 3
    assert generated == {name: (script["STUBS"] / name).read_text() for name in generated}


def install(source, folder, *requirements):
    """Builds the wheel, and installs it in a new environment. Returns both."""
    pip = [sys.executable, "-m", "pip", "-q"]
    subprocess.run([*pip, "wheel", "--no-deps", "-w", folder, source], check=True)
    (wheel,) = folder.glob("*.whl")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder / "env"], check=True)
    python = folder / "env" / "bin" / "python"
    subprocess.run(
        [*pip, "--python", python, "install", "--no-compile", wheel, *requirements], check=True
    )
    return wheel, python


def output(*command, cwd, stdin=""):
    return subprocess.check_output(command, input=stdin, text=True, cwd=cwd, env=environment())


def test_the_wheel_rewrites_without_torch(tmp_path):
    wheel, python = install(ROOT, tmp_path)
    assert wheel.stat().st_size < 100e6
    assert (
        "regender/model_repository/tagger_es/configs/gpu.pbtxt" in zipfile.ZipFile(wheel).namelist()
    )
    assert not list(tmp_path.glob("env/lib/*/site-packages/torch"))
    command = (python.with_name("regender"), "rewrite", "--lang", "ar", "--speaker", "f")
    assert output(*command, cwd=tmp_path, stdin="أنا سعيد جدا.\n") == "أنا سعيدة جدا.\n"
    for lang, engine in (("ar", "t5"), ("es", "infill")):
        asked = (command[0], "rewrite", "--lang", lang, "--flip", "--engine", engine)
        done = subprocess.run(
            asked, input="a\nb\n", text=True, capture_output=True, env=environment()
        )
        assert (done.returncode, done.stdout) == (2, "")
        assert done.stderr.count('pip install ".[engines]"') == 1


def test_the_client_builds_alone_and_runs_on_protobuf_5(tmp_path, server):
    _, python = install(ROOT / "client", tmp_path, "protobuf==5.*")
    code = (
        "from regender_client import Client\n"
        f"print(Client({server.address!r}).rewrite('Estoy listo.', lang='es', speaker='f').text)"
    )
    assert output(python, "-c", code, cwd=tmp_path) == "Estoy lista.\n"

"""Generates the SDK's stubs: `python proto/generate.py [FOLDER]`.

protoc's own Python output refuses any protobuf runtime older than itself, and imports itself by the
proto's path. Both are undone here.
"""

import re
import sys
import tempfile
from pathlib import Path

from grpc_tools import protoc

PROTO = Path(__file__).resolve().parent
STUBS = PROTO.parent / "client" / "regender_client" / "v1"
_CHANGES = {
    r"from google.protobuf import runtime_version.*\n": "",
    r"(?s)_runtime_version.ValidateProtobufRuntimeVersion\(.*?\)\n": "",
    r"# Protobuf Python Version.*\n": "",
    r"(?s)GRPC_GENERATED_VERSION = .*?\n    \)\n": "",
    r"import warnings\n": "",
    r"from regender.v1 import": "from regender_client.v1 import",
    r"'regender.v1.regender_pb2'": "'regender_client.v1.regender_pb2'",
}


def generate(out: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        outputs = [f"--{kind}_out={folder}" for kind in ("python", "pyi", "grpc_python")]
        if protoc.main(["protoc", f"-I{PROTO}", *outputs, "regender/v1/regender.proto"]):
            sys.exit("protoc failed")
        for path in Path(folder, "regender", "v1").iterdir():
            code = path.read_text(encoding="utf-8")
            for old, new in _CHANGES.items():
                code = re.sub(old, new, code)
            (out / path.name).write_text(code, encoding="utf-8")


if __name__ == "__main__":
    generate(Path(sys.argv[1]) if sys.argv[1:] else STUBS)

"""Local HTTP servers that stand in for LanguageTool and for the taggers' download sites."""

import json
import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl


@contextmanager
def serving(handler):
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        try:
            yield server
        finally:
            server.shutdown()
            thread.join()


class _Checker(BaseHTTPRequestHandler):
    def do_POST(self):
        fields = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        self.server.requests.append(fields)
        text = fields["text"]
        if self.path != "/v2/check":
            status, body = 404, "Error: not found"
        elif len(text.encode()) > 20_000:
            status, body = 413, "Error: too long"
        elif self.server.replies:
            status, body = self.server.replies.pop(0)
        else:
            found = re.finditer(self.server.wrong, text)
            matches = [{"offset": len(text[: m.start()].encode("utf-16-le")) // 2} for m in found]
            status, body = 200, json.dumps({"matches": matches})
        if status:
            self.send_response(status)
            self.end_headers()
            self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


@contextmanager
def languagetool(wrong="(?!)"):
    """Finds an error wherever the pattern `wrong` matches.

    It first gives each `(status, body)` of its `replies`. With no status, it hangs up.
    """
    with serving(_Checker) as server:
        server.wrong, server.replies, server.requests = wrong, [], []
        yield server

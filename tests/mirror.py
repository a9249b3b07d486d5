"""A local stand-in for Hugging Face."""

from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Event, Thread

from hualun.core.learning.encoder import download


class Mirror(HTTPServer):
    """Serves a folder's files as the pinned revision. Its attributes make it misbehave."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.files = {file.name: (folder / file.name).read_bytes() for file in download.FILES}
        self.requests = []
        """For each, the file's name and the first byte asked for."""
        self.resumes, self.breaks_off = True, False
        self.flowing = Event()
        """While this is clear, the second half of the weights is held back."""
        self.flowing.set()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        mirror = self.server
        name = self.path.removeprefix(f"/{download.REPOSITORY}/resolve/{download.REVISION}/")
        start = int(self.headers.get("Range", "0").removeprefix("bytes=").rstrip("-"))
        mirror.requests.append((name, start))
        if name not in mirror.files:
            self.send_error(404)
            return
        resumed = start and mirror.resumes
        body = mirror.files[name][start if resumed else 0 :]
        self.send_response(206 if resumed else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        with suppress(ConnectionError):
            self.wfile.write(body[: len(body) // 2])
            if name == "model.safetensors" and (mirror.breaks_off or not mirror.flowing.wait(30)):
                return
            self.wfile.write(body[len(body) // 2 :])

    def log_message(self, *_):
        pass


@contextmanager
def serving(folder, monkeypatch):
    paths = [folder / file.name for file in download.FILES]
    pinned = [download.PinnedFile(path.name, path.stat().st_size, download.sha256(path)) for path in paths]
    monkeypatch.setattr(download, "FILES", pinned)
    with Mirror(folder) as mirror:
        monkeypatch.setenv("HF_ENDPOINT", f"{mirror.address}/")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        thread = Thread(target=mirror.serve_forever, args=[0.01])
        thread.start()
        try:
            yield mirror
        finally:
            mirror.flowing.set()
            mirror.shutdown()
            thread.join()

# SPDX-License-Identifier: Apache-2.0
"""A client of umber-lsp, for the tests and the benchmark."""

import json
import subprocess
from pathlib import Path
from typing import Any


class Client:
    """Use it in a `with`. It keeps each document's latest diagnostics, and all that was shown."""

    def __init__(self, program: Path) -> None:
        self.server = subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.published: dict[str, list[Any]] = {}
        self.shown: list[str] = []
        self.last_id = 0

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_: object) -> None:
        self.server.communicate()

    def write(self, data: bytes) -> None:
        assert self.server.stdin
        self.server.stdin.write(data)
        self.server.stdin.flush()

    def send(self, body: bytes) -> None:
        self.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    def receive(self) -> Any:
        assert self.server.stdout
        header = self.server.stdout.readline()
        if not header:
            raise EOFError(f"the server has ended with status {self.server.wait()}")
        self.server.stdout.readline()
        message = json.loads(self.server.stdout.read(int(header.split()[1])))
        if message.get("method") == "textDocument/publishDiagnostics":
            self.published[message["params"]["uri"]] = message["params"]["diagnostics"]
        elif "method" in message:
            self.shown.append(message["params"]["message"])
        return message

    def response(self) -> Any:
        while "id" not in (message := self.receive()):
            pass
        return message

    def notify(self, method: str, **params: Any) -> None:
        self.send(json.dumps({"jsonrpc": "2.0", "method": method, "params": params}).encode())

    def ask(self, method: str, **params: Any) -> Any:
        """The whole response, with its result or its error."""
        self.last_id += 1
        request = {"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params}
        self.send(json.dumps(request).encode())
        return self.response()

    def start(self, root: Path, encodings: tuple[str, ...] = (), **settings: Any) -> Any:
        result = self.ask("initialize", rootUri=root.as_uri(), initializationOptions=settings,
                          capabilities={"general": {"positionEncodings": encodings}})["result"]
        self.notify("initialized")
        return result["capabilities"]

    def open(self, uri: str, text: str) -> None:
        self.notify("textDocument/didOpen", textDocument={"uri": uri, "text": text, "version": 1})

    def change(self, uri: str, **change: Any) -> None:
        self.notify("textDocument/didChange", textDocument={"uri": uri}, contentChanges=[change])

    def about(self, uri: str, method: str, **params: Any) -> Any:
        return self.ask(f"textDocument/{method}", textDocument={"uri": uri}, **params)["result"]

    def diagnostics(self, uri: str) -> list[Any]:
        # The server works in order, so all is published by the time that it answers.
        self.ask("$/nothing")
        return self.published[uri]


def position(text: str, word: str, encoding: str = "utf-16-le") -> dict[str, int]:
    """Of the first `word` in the text."""
    lines = text[:text.index(word)].split("\n")
    unit = len(" ".encode(encoding))
    return {"line": len(lines) - 1, "character": len(lines[-1].encode(encoding)) // unit}


def apply_edits(text: str, edits: list[Any]) -> str:
    """For positions in UTF-16."""
    lines = [line.encode("utf-16-le") for line in text.splitlines(keepends=True)]

    def offset(place: Any) -> int:
        return sum(map(len, lines[:place["line"]])) + 2 * int(place["character"])

    data = b"".join(lines)
    for edit in sorted(edits, key=lambda edit: -offset(edit["range"]["start"])):
        start, end = offset(edit["range"]["start"]), offset(edit["range"]["end"])
        data = data[:start] + edit["newText"].encode("utf-16-le") + data[end:]
    return data.decode("utf-16-le")

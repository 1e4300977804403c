# SPDX-License-Identifier: Apache-2.0
"""How long the language server takes over an edit of Bevy's PBR shader."""

import statistics
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from measure.common import BUILD, ROOT
from measure.links import PBR, bevy, write_files

sys.path.append(str(ROOT / "test/scripts"))
from lsp_client import Client  # noqa: E402

EDITS = 200


def time_edits(client: Client, edited: str, watched: str) -> list[float]:
    """Milliseconds from sending an edit until the diagnostics of `watched` have been read.

    Each edit leaves a valid shader, so the server links, checks and lints all of it."""
    times = []
    end = {"line": 1 << 20, "character": 0}
    for number in range(EDITS):
        start = time.perf_counter()
        client.change(edited, range={"start": end, "end": end}, text=f"const _{number} = 1;\n")
        while client.receive()["params"]["uri"] != watched:
            pass
        times.append((time.perf_counter() - start) * 1000)
        if any(diagnostic["severity"] == 1 for diagnostic in client.published[watched]):
            sys.exit(f"the shader has errors: {client.published[watched]}")
    return times


def cpu_milliseconds(client: Client) -> float:
    return int(Path(f"/proc/{client.server.pid}/schedstat").read_text().split()[0]) / 1e6


def measure_link(files: dict[str, str], link: Any, folder: Path, edited: str) -> None:
    packages = {path.split("/")[0]: path.split("/")[0] for path in files}
    with Client(BUILD / "umber-lsp") as client:
        client.start(folder, features=link["features"], packages=packages)
        for path in {link["root"], edited}:
            client.open((folder / path).as_uri(), files[path])
        root = (folder / link["root"]).as_uri()
        client.diagnostics(root)
        before = cpu_milliseconds(client)
        times = sorted(time_edits(client, (folder / edited).as_uri(), root))
        cpu = (cpu_milliseconds(client) - before) / EDITS
    print(f"{link['id']:28}{Path(edited).name:20}{statistics.median(times):8.1f}"
          f"{times[EDITS * 95 // 100]:8.1f}{times[-1]:8.1f}{cpu:12.1f}")


def measure() -> None:
    files, links = bevy()
    print(f"{'milliseconds':28}{'edited':20}{'median':>8}{'95%':>8}{'worst':>8}"
          f"{'mean CPU':>12}")
    with tempfile.TemporaryDirectory() as folder:
        write_files(folder, files)
        for link in (link for link in links if link["id"].partition("#")[0] == PBR):
            for edited in link["root"], "bevy_pbr/render/pbr_functions.wesl":
                measure_link(files, link, Path(folder), edited)

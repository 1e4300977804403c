# SPDX-License-Identifier: Apache-2.0
"""The extension, installed in VS Code, with the language server of the archive."""

import json
import os
import shutil
import signal
import subprocess

from platforms import BAD, CACHE, X86_64, PackageTest, package
from support import ROOT

BIN = CACHE / "code-server/env/bin"
SETTINGS = {
    "workbench.startupEditor": "none",
    "chat.disableAIFeatures": True,
    "git.enabled": False,
    "extensions.autoCheckUpdates": False,
}


class VsCodeTest(PackageTest):
    def test_an_error_is_shown_and_the_mended_shader_compiles(self) -> None:
        path = f"PATH={BIN}:{os.environ['PATH']}"
        # All that VS Code keeps goes in this test's folder, and it has no gallery to ask.
        code = [
            "env", "-i", path, f"HOME={self.folder}", "EXTENSIONS_GALLERY={}", "code-server",
            f"--user-data-dir={self.folder}/data", f"--extensions-dir={self.folder}/extensions",
        ]
        self.write("data/User/settings.json", json.dumps(SETTINGS))
        language_server = {"umber.path": X86_64.command("umber-lsp")[0]}
        self.write("data/Machine/settings.json", json.dumps(language_server))
        shader = self.write("work/a.wgsl", BAD + "@compute @workgroup_size(1) fn main() { f(); }")
        self.succeed(*code, "--install-extension", package("*.vsix"))

        flags = "--auth none --bind-addr 127.0.0.1:0 --disable-telemetry --disable-update-check"
        server = self.enterContext(subprocess.Popen(
            [*code, *flags.split(), "--disable-workspace-trust"],
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, start_new_session=True,
        ))
        self.addCleanup(os.killpg, server.pid, signal.SIGKILL)
        assert server.stdout
        address = next(line.split()[-1] for line in server.stdout if "listening on http" in line)

        shutil.copy(ROOT / "test/editors/vscode.mjs", self.folder)
        (self.folder / "node_modules").symlink_to(CACHE / "webgl/node_modules")
        seen = json.loads(self.succeed("node", "vscode.mjs", address, shader))
        self.assertRegex(seen["problem"], r"(?s)'f32'.*umber.*Ln 2, Col 16")
        self.assertIn("metal_stdlib", seen["code"])

# SPDX-License-Identifier: Apache-2.0
"""Real editors as clients of umber-lsp."""

import os
import subprocess

from support import BUILD, CACHE, ROOT, FolderTest

MAIN = """import package::tone::curve;
@fragment fn main(@location(0) color:vec4f)->@location(0) vec4f{
let toned = curve(color.rgb);
/* é𐐀 */ toned = toned * 2;
return vec4f(toned,1);}
"""
EDITED = """import package::tone::bend;
@fragment
fn main(@location(0) color: vec4f) -> @location(0) vec4f {
  var toned = bend(color.rgb);
  /* é𐐀 */ toned = toned * 2;
  return vec4f(toned, 1);
}
"""
TONE = "fn curve(color: vec3f) -> vec3f { return color; }\n"


class EditorsTest(FolderTest):
    def test_neovim_fixes_renames_and_formats(self) -> None:
        neovim = CACHE / "neovim/env/bin/nvim"
        if not neovim.exists():
            self.skipTest("Neovim is absent; tools/oracles/neovim installs it")
        self.write("main.wesl", MAIN)
        self.write("tone.wesl", TONE)
        environment = {"PATH": f"{BUILD}:{os.environ['PATH']}", "HOME": str(self.folder)}
        result = subprocess.run(
            [neovim, "--headless", "-n", "-i", "NONE", "-u", ROOT / "editors/neovim/umber.lua",
             "-l", ROOT / "test/editors/neovim.lua"],
            cwd=self.folder, env=environment, capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertEqual(self.read("main.wesl").decode(), EDITED)
        self.assertEqual(self.read("tone.wesl").decode(), TONE.replace("curve", "bend"))

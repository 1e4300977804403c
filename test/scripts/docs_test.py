# SPDX-License-Identifier: Apache-2.0
"""Runs the examples in the docs, against an installed copy of the build.

A fenced block is an example if it is C or C++ with a main, or is `sh` and starts with `umber`. A
block whose fence also names a file, as in "json pipeline.json", is written there first. A block
marked `text output` is what the example before it prints.
"""

import os
import re
import subprocess

from support import BUILD, ROOT, FolderTest

COMPILERS = {"c": "cc -std=c11 -x c", "cpp": "c++ -std=c++20 -x c++"}


class DocsTest(FolderTest):
    def shell(self, script: str, stdin: str = "") -> str:
        environment = {
            **os.environ,
            "PATH": f"{self.folder}/prefix/bin:{os.environ['PATH']}",
            "PKG_CONFIG_PATH": f"{self.folder}/prefix/lib/pkgconfig",
        }
        run = subprocess.run(
            ["bash", "-euo", "pipefail", "-c", script], input=stdin, cwd=self.folder, text=True,
            env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
        )
        self.assertEqual(run.returncode, 0, f"{script}\n{stdin}\n{run.stdout}")
        return run.stdout

    def check_page(self, name: str) -> None:
        (self.folder / "samples").symlink_to(ROOT / "samples")
        (self.folder / "build").symlink_to(BUILD)
        self.shell("cmake --install build --prefix prefix")
        outputs: list[str] = []
        page = (ROOT / "docs" / name).read_text()
        for language, file, code in re.findall(r"^```(\w+) ?(\S*)\n(.*?)^```", page, re.M | re.S):
            if (language, file) == ("text", "output"):
                self.assertEqual(outputs[-1], code)
            elif file:
                self.write(file, code)
            elif language == "sh" and code.startswith("umber"):
                outputs.append(self.shell(code))
            elif language in COMPILERS and "main(" in code:
                flags = "-Wall -Werror -I. -o example - $(pkg-config --cflags --libs umber)"
                outputs.append(self.shell(f"{COMPILERS[language]} {flags}; ./example", code))
        self.assertTrue(outputs, "the page has no examples")

    def test_command_line(self) -> None:
        self.check_page("command-line.md")

    def test_embedding(self) -> None:
        self.check_page("embedding.md")

    def test_reflection(self) -> None:
        self.check_page("reflection.md")

    def test_host(self) -> None:
        self.check_page("host.md")

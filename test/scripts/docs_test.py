# SPDX-License-Identifier: Apache-2.0
"""Keeps the pages short, and runs their examples against an installed copy of the build.

A fenced block is an example if it is C or C++ with a main, or is `sh` and starts with `umber`. A
block whose fence also names a file, as in "json pipeline.json", is written there first. A block
marked `text output` is what the example before it prints.
"""

import os
import re
import subprocess

from support import BUILD, ROOT, FolderTest

COMPILERS = {"c": "cc -std=c11 -x c", "cpp": "c++ -std=c++20 -x c++"}
MOST_WORDS = 2000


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

    def test_no_page_is_long(self) -> None:
        pages = {ROOT / "README.md", *ROOT.glob("docs/**/*.md")} - {ROOT / "docs/diagnostics.md"}
        # The count is that of `wc -w`, so the bars of a table count too.
        words = {str(page): len(page.read_text().split()) for page in pages}
        self.assertEqual({page: count for page, count in words.items() if count > MOST_WORDS}, {})

    def test_the_index_leads_to_every_page(self) -> None:
        index = ROOT / "docs/README.md"
        linked = re.findall(r"\]\(([\w/-]+\.md)", index.read_text())
        pages = set(ROOT.glob("docs/**/*.md")) - {index}
        self.assertEqual({index.parent / link for link in linked}, pages)

    def test_architecture(self) -> None:
        self.check_page("architecture.md")

    def test_c_api(self) -> None:
        self.check_page("c-api.md")

    def test_command_line(self) -> None:
        self.check_page("command-line.md")

    def test_embedding(self) -> None:
        self.check_page("embedding.md")

    def test_editors(self) -> None:
        self.check_page("editors.md")

    def test_formatter(self) -> None:
        self.check_page("formatter.md")

    def test_lints(self) -> None:
        self.check_page("lints.md")

    def test_layouts(self) -> None:
        self.check_page("layouts.md")

    def test_pipelines(self) -> None:
        self.check_page("pipelines.md")

    def test_projects(self) -> None:
        self.check_page("projects.md")

    def test_reflection(self) -> None:
        self.check_page("reflection.md")

    def test_syntax(self) -> None:
        self.check_page("syntax.md")

    def test_host(self) -> None:
        self.check_page("host.md")

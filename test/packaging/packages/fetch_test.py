# SPDX-License-Identifier: Apache-2.0
"""CMake fetches the dependencies that the system lacks, here from local copies."""

import json

from mirror import FOLDERS, HIDE_THE_SYSTEM, mirror_environment
from platforms import PackageTest
from support import ROOT

CONFIGURE = ["cmake", "-S", str(ROOT), "-B", "built", "-G", "Ninja", "-DUMBER_BUILD_TESTS=OFF"]


class FetchTest(PackageTest):
    """WheelTest builds the library in this way. This stops at the commands, to save minutes."""

    def test_each_dependency_comes_at_its_tag(self) -> None:
        self.succeed("env", *mirror_environment(), *CONFIGURE, *HIDE_THE_SYSTEM)
        jobs = json.loads(self.read("built/compile_commands.json"))
        commands = " ".join(job["command"] for job in jobs)
        for name in FOLDERS:
            source = self.folder / f"built/_deps/{name.lower()}-src"
            self.assertTrue(f" {source}" in commands, f"nothing is compiled with {name}")
            self.assertFalse((source / "after-the-tag").exists())

    def test_what_the_system_has_is_not_fetched(self) -> None:
        self.succeed("env", *mirror_environment(), *CONFIGURE)
        self.assertEqual(list(self.folder.glob("built/_deps/*-src")), [])

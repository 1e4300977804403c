# SPDX-License-Identifier: Apache-2.0
"""Git repositories of Debian's sources, which stand in for those of cmake/dependencies.cmake."""

import atexit
import re
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

from platforms import CACHE
from support import ROOT

# Where tools/packages/sources puts each dependency.
FOLDERS = {
    "absl": "abseil",
    "CLI11": "cli11",
    "editorconfig": "editorconfig-core",
    "nlohmann_json": "nlohmann-json3",
    "SPIRV-Headers": "spirv-headers",
    "SPIRV-Tools": "spirv-tools",
    "tomlplusplus": "tomlplusplus",
}

# With these flags, CMake finds programs, but no package, header or library.
HIDE_THE_SYSTEM = ["-DCMAKE_FIND_ROOT_PATH=/nonexistent"] + [
    f"-DCMAKE_FIND_ROOT_PATH_MODE_{kind}=ONLY" for kind in ("PACKAGE", "INCLUDE", "LIBRARY")
]


@cache
def mirror_environment() -> tuple[str, ...]:
    """Settings for `env`, under which git takes each pinned URL from here, and uses no network."""
    mirror = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, mirror)
    text = (ROOT / "cmake/dependencies.cmake").read_text()
    for name, repository, tag in re.findall(r"^_umber_pin\((\S+) \S+ (\S+) (\S+)\)", text, re.M):
        folder = mirror / f"{repository}.git"
        shutil.copytree(CACHE / "sources" / FOLDERS[name], folder)
        script = (
            "git init -q && git config user.name Test && git config user.email test@invalid &&"
            f"git add -Af && git commit -qm Release && git tag {tag} &&"
            "touch after-the-tag && git add -A && git commit -qm Later"
        )
        subprocess.run(script, shell=True, cwd=folder, check=True)
    return (
        "GIT_ALLOW_PROTOCOL=file",
        "GIT_CONFIG_COUNT=1",
        f"GIT_CONFIG_KEY_0=url.{mirror.as_uri()}/.insteadOf",
        "GIT_CONFIG_VALUE_0=https://github.com/",
    )

# shellcheck shell=bash
# SPDX-License-Identifier: Apache-2.0
#
# Sourced by each script of this folder. A script installs one oracle, with its versions pinned,
# into the folder of its own name under $UMBER_CACHE (by default .cache):
#
#   source "$(dirname "$0")/common.sh"
#   install_oracle() { ...; }  # Runs in the oracle's folder, which starts empty.
#   install_once
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
export UMBER_CACHE=${UMBER_CACHE:-$root/.cache}

# Calls install_oracle unless it has succeeded since the script, or a file in "$@", last changed.
# shellcheck disable=SC2120
install_once() {
  local folder stamp
  folder=$UMBER_CACHE/$(basename "$0")
  stamp=$(cat "$0" "$@" | sha256sum)
  [[ -f $folder/.installed && $(<"$folder/.installed") == "$stamp" ]] && return
  echo "Installing $(basename "$0") into $folder" >&2
  rm -rf "$folder"
  mkdir -p "$folder"
  cd "$folder"
  install_oracle >&2
  echo "$stamp" >"$folder/.installed"
}

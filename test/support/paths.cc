// SPDX-License-Identifier: Apache-2.0
#include "test/support/paths.h"

#include <cstdlib>

namespace umber::test {
namespace {

std::string Join(std::string folder, std::string_view relative) {
  return folder.append("/").append(relative);
}

}  // namespace

std::string ProjectPath(std::string_view relative) { return Join(UMBER_PROJECT_DIR, relative); }

std::string SharedPath(std::string_view relative) {
  return Join(ProjectPath("../shared"), relative);
}

std::string CachePath(std::string_view relative) {
  const char* cache = std::getenv("UMBER_CACHE");
  return Join(cache != nullptr ? cache : ProjectPath(".cache"), relative);
}

}  // namespace umber::test

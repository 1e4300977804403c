// SPDX-License-Identifier: Apache-2.0
//
// Where tests find the project, the shared corpora and the extra oracles.
#ifndef UMBER_TEST_SUPPORT_PATHS_H_
#define UMBER_TEST_SUPPORT_PATHS_H_

#include <string>
#include <string_view>

namespace umber::test {

// Each gives an absolute path, which need not exist.
std::string ProjectPath(std::string_view relative);
// Under ../shared.
std::string SharedPath(std::string_view relative);
// Under $UMBER_CACHE, or .cache, where the scripts of tools/oracles install.
std::string CachePath(std::string_view relative);

}  // namespace umber::test

#endif  // UMBER_TEST_SUPPORT_PATHS_H_

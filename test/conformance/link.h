// SPDX-License-Identifier: Apache-2.0
//
// `umber-conformance link`: WESL's cases, and links of whole projects.
#ifndef UMBER_TEST_CONFORMANCE_LINK_H_
#define UMBER_TEST_CONFORMANCE_LINK_H_

#include <string>
#include <vector>

#include "test/conformance/workers.h"
#include "test/harness/tally.h"

namespace umber::test {

// `paths` are .json and .jsonl.gz files, or folders of them. With `filters`, only the cases whose
// id holds one of them are run. Prints each failure as it happens.
Tally RunLinkCases(const std::vector<std::string>& paths, const std::vector<std::string>& filters,
                   const RunSettings& settings);

}  // namespace umber::test

#endif  // UMBER_TEST_CONFORMANCE_LINK_H_

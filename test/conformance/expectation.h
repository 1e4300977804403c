// SPDX-License-Identifier: Apache-2.0
//
// What a buffer must hold after a dispatch.
#ifndef UMBER_TEST_CONFORMANCE_EXPECTATION_H_
#define UMBER_TEST_CONFORMANCE_EXPECTATION_H_

#include <cstdint>
#include <string>
#include <vector>

#include "test/harness/scene.h"
#include "test/harness/verdict.h"

namespace umber::test {

struct Interval {
  double low = 0;
  double high = 0;
};

// A value must lie in one of these. With none, anything goes, even NaN.
using Acceptance = std::vector<Interval>;

// Either exact `bytes`, or a packed run of `values` of one `type`: u32, i32, f16, f32 or f64.
struct Expectation {
  BindingPoint point;
  uint32_t offset = 0;
  Bytes bytes;
  std::string type;
  std::vector<Acceptance> values;
};

Verdict CheckExpectation(const Expectation& expectation, const Bytes& buffer);

}  // namespace umber::test

#endif  // UMBER_TEST_CONFORMANCE_EXPECTATION_H_

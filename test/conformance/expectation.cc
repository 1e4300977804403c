// SPDX-License-Identifier: Apache-2.0
#include "test/conformance/expectation.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "absl/strings/str_format.h"

namespace umber::test {
namespace {

template <typename T>
T Read(const uint8_t* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

double WidenHalf(uint16_t bits) {
  const int exponent = bits >> 10 & 31;
  const int fraction = bits & 1023;
  double magnitude = std::ldexp(exponent == 0 ? 2 * fraction : 1024 + fraction, exponent - 25);
  if (exponent == 31) magnitude = fraction == 0 ? INFINITY : NAN;
  return bits >> 15 ? -magnitude : magnitude;
}

size_t SizeOf(const std::string& type) {
  if (type == "f16") return 2;
  return type == "f64" ? 8 : 4;
}

double Widen(const std::string& type, const uint8_t* bytes) {
  if (type == "u32") return Read<uint32_t>(bytes);
  if (type == "i32") return Read<int32_t>(bytes);
  if (type == "f16") return WidenHalf(Read<uint16_t>(bytes));
  if (type == "f32") return Read<float>(bytes);
  return type == "f64" ? Read<double>(bytes) : NAN;
}

bool Accepts(const Acceptance& intervals, double value) {
  return intervals.empty() || std::ranges::any_of(intervals, [value](const Interval& interval) {
           return interval.low <= value && value <= interval.high;
         });
}

std::string Describe(const Acceptance& intervals) {
  std::string text;
  for (const auto [low, high] : intervals) {
    if (!text.empty()) text += " or ";
    text +=
        low == high ? absl::StrFormat("%.17g", low) : absl::StrFormat("[%.17g, %.17g]", low, high);
  }
  return text;
}

}  // namespace

Verdict CheckExpectation(const Expectation& expectation, const Bytes& buffer) {
  const auto& [point, offset, bytes, type, values] = expectation;
  const auto fail = [&expectation](size_t at, const std::string& fault) {
    return Verdict::Failed(absl::StrFormat("group %d, binding %d, byte %d: %s",
                                           expectation.point.group, expectation.point.binding, at,
                                           fault));
  };
  const size_t size = SizeOf(type);
  if (offset + bytes.size() + values.size() * size > buffer.size()) {
    return fail(buffer.size(), "the buffer ends here");
  }
  for (size_t i = 0; i < bytes.size(); ++i) {
    const size_t at = offset + i;
    if (buffer[at] != bytes[i]) {
      return fail(at, absl::StrFormat("got 0x%02x, want 0x%02x", buffer[at], bytes[i]));
    }
  }
  for (size_t i = 0; i < values.size(); ++i) {
    const size_t at = offset + i * size;
    const double value = Widen(type, &buffer[at]);
    if (!Accepts(values[i], value)) {
      return fail(at, absl::StrFormat("got %s %.17g, want %s", type, value, Describe(values[i])));
    }
  }
  return Verdict::Passed();
}

}  // namespace umber::test

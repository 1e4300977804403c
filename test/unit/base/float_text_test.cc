// SPDX-License-Identifier: Apache-2.0

#include "src/base/float_text.h"

#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <limits>
#include <random>

namespace umber {
namespace {

template <typename Float>
void ExpectTheSameText(Float number) {
  if (std::isnan(number)) return;
  FloatText tried;
  FloatText shortest;
  EXPECT_EQ(SpellByTrial(number, sizeof(Float) == 4, tried), SpellShortest(number, shortest));
  for (const int precision : {1, 2, 5, 10, 17}) {
    FloatText printed;
    std::snprintf(printed, sizeof(printed), "%.*g", precision, number);
    EXPECT_EQ(SpellRounded(number, precision, tried), printed);
  }
}

TEST(FloatTextTest, TrialMatchesTheStandardLibraryAtPowers) {
  for (int exponent = -1075; exponent <= 1024; ++exponent) {
    ExpectTheSameText(std::ldexp(1.0, exponent));
    ExpectTheSameText(std::ldexp(-1.0F, exponent));
  }
  for (int exponent = -30; exponent <= 30; ++exponent) {
    ExpectTheSameText(std::pow(10.0, exponent));
    ExpectTheSameText(std::pow(10.0F, static_cast<float>(exponent)));
  }
  // Ties, and numbers that round up to a power of ten.
  for (const double number : {0.5, 1.5, 2.5, 9.5, 0.125, 0.375, 99999.5, 0.00009999999, 1e23}) {
    ExpectTheSameText(number);
  }
  ExpectTheSameText(std::nextafter(std::numeric_limits<double>::min(), 0.0));
  ExpectTheSameText(std::numeric_limits<double>::max());
  ExpectTheSameText(std::numeric_limits<float>::max());
}

TEST(FloatTextTest, TrialMatchesTheStandardLibraryAtRandom) {
  std::mt19937_64 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  for (int i = 0; i < 3000; ++i) {
    const uint64_t bits = random();
    ExpectTheSameText(std::bit_cast<double>(bits));
    ExpectTheSameText(std::bit_cast<float>(static_cast<uint32_t>(bits)));
    ExpectTheSameText(std::ldexp(static_cast<double>(bits), -(i % 90)));
  }
}

}  // namespace
}  // namespace umber

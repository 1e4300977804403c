// SPDX-License-Identifier: Apache-2.0
//
// The main of every GoogleTest program. It ends with the lines that the conformance runner ends
// with, and likewise fails if no test passed.
#include <gtest/gtest.h>

#include <cstdio>
#include <string_view>

namespace {

// A test that the compiler refuses for its target skips, and records the property "refused".
class RefusalCounter : public testing::EmptyTestEventListener {
 public:
  void OnTestEnd(const testing::TestInfo& test) override {
    const testing::TestResult& result = *test.result();
    for (int i = 0; result.Skipped() && i < result.test_property_count(); ++i) {
      if (std::string_view(result.GetTestProperty(i).key()) == "refused") ++count_;
    }
  }

  int count() const { return count_; }

 private:
  int count_ = 0;
};

}  // namespace

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  testing::UnitTest& tests = *testing::UnitTest::GetInstance();
  auto* refusals = new RefusalCounter;
  tests.listeners().Append(refusals);  // Which owns it from here on.
  const int status = RUN_ALL_TESTS();
  if (GTEST_FLAG_GET(list_tests)) return status;
  if (refusals->count() > 0) std::printf("%d refused\n", refusals->count());
  std::printf("%d passed, %d failed, %d skipped\n", tests.successful_test_count(),
              tests.failed_test_count(), tests.skipped_test_count() - refusals->count());
  return tests.successful_test_count() > 0 ? status : 1;
}

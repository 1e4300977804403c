// SPDX-License-Identifier: Apache-2.0
//
// The ways out of `Arena::Run`. These hold with and without exceptions.
#include "src/base/arena.h"

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "src/base/diagnostics.h"

namespace umber {
namespace {

TEST(Arena, ACountWhoseBytesOverflowPassesTheBudget) {
  Arena arena;
  EXPECT_EQ(arena.Run([&] { arena.Uninitialized<uint64_t>(SIZE_MAX / 8 + 2); }),
            Failure::kMemoryBudget);
  EXPECT_EQ(arena.Run([&] { arena.Uninitialized<char>(SIZE_MAX); }), Failure::kMemoryBudget);
  EXPECT_EQ(arena.Run([&] { arena.Uninitialized<char>(1); }), Failure::kNone);
}

TEST(Arena, AFailureLeavesOnlyTheInnermostRun) {
  Arena outer(0);
  Arena inner;
  Failure inner_failure = Failure::kNone;
  EXPECT_EQ(outer.Run([&] { inner_failure = inner.Run([&] { outer.Allocate(8); }); }),
            Failure::kNone);
  EXPECT_EQ(inner_failure, Failure::kMemoryBudget);
}

TEST(Arena, AScratchArenaPassesOnItsWorkAndItsFailure) {
  Arena arena;
  arena.work().Spend(2);
  const auto work = [](Arena& scratch) {
    scratch.work().Spend(3);
    scratch.InternalError("why");
  };
  EXPECT_EQ(arena.Run([&] { arena.WithScratch(work); }), Failure::kInternal);
  EXPECT_STREQ(arena.failure_detail(), "why");
  EXPECT_EQ(arena.work().spent, 5U);
}

TEST(Arena, ReportsSurviveASpentBudget) {
  Arena arena(0);
  const std::vector<Diagnostic> found = Collect(arena, SourceMap(arena), [&](Diagnostics& out) {
    out.Error(kNowhere, "first", "{} and {}", -1, 2.5).Note(kNowhere, "a {}", "note");
    arena.Allocate(8);
  });
  EXPECT_EQ(FormatDiagnostics(found),
            "error: -1 and 2.5 [first]\nnote: a note\n"
            "error: the shader needs more memory than the memory budget [memory-budget]\n");
}

}  // namespace
}  // namespace umber

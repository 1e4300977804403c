// SPDX-License-Identifier: Apache-2.0
#include "src/base/diagnostics.h"

#include <gtest/gtest.h>

#include <string>
#include <vector>

namespace umber {
namespace {

// The reports of `work` about three files: a is at offsets 0 to 3, b at 4 to 9 and c at 10 to 11.
template <typename Work>
std::vector<Diagnostic> ReportsOf(Work work) {
  Arena arena;
  SourceMap sources(arena);
  return Collect(arena, sources, [&](Diagnostics& diagnostics) {
    sources.Add("a", "one");
    sources.Add("b", "x\ntwo");
    sources.Add("c", "y", {1, 2});
    work(diagnostics);
  });
}

TEST(Formatter, WritesEachKindOfPiece) {
  EXPECT_EQ(FormatString("{} {} {} {} {} {}", INT64_MIN, UINT64_MAX, uint8_t{7}, 'c', "{}",
                         [](Formatter& out) { out.Format("<{}>", 0.5F); }),
            "-9223372036854775808 18446744073709551615 7 c {} <0.5>");
}

TEST(Diagnostics, ALongPieceIsCutBetweenCharactersAndGivesNoFix) {
  const std::string name = std::string(2047, 'n') + "é and more";
  const auto found = ReportsOf([&](Diagnostics& out) {
    const std::string_view piece = name;
    out.Error({0, 1}, "long", "'{}' {}", piece, 1).Fix({0, 1}, "({})", piece).Note({}, "kept");
  });
  EXPECT_EQ(found.at(0).message, "'" + name.substr(0, 2047) + "...' 1");
  EXPECT_FALSE(found[0].fix);
  EXPECT_EQ(found[0].notes.at(0).message, "kept");
}

TEST(Diagnostics, ALongChainOfNotesKeepsItsEnd) {
  const auto found = ReportsOf([](Diagnostics& out) {
    Report report = out.Error({0, 1}, "chain", "start");
    for (int i = 0; i < 1000; ++i) report.Note(kNowhere, "{}", i);
  });
  ASSERT_EQ(found.at(0).notes.size(), 64U);
  EXPECT_EQ(found[0].notes[62].message, "62");
  EXPECT_EQ(found[0].notes[63].message, "999");
}

TEST(Diagnostics, TheEndOfAFileIsInThatFileAndARangeStaysInOne) {
  EXPECT_EQ(FormatDiagnostics(ReportsOf([](Diagnostics& out) {
              out.Error({6, 11}, "across", "m");
              out.Error({3, 3}, "end", "m");
              out.Error({4, 0}, "backwards", "m");
            })),
            "a:1:4: error: m [end]\none\n   ^\n"
            "b:1:1: error: m [backwards]\nx\n^\n"
            "b:2:1: error: m [across]\ntwo\n^^^\n");
}

TEST(Diagnostics, AddedTextGetsANoteWhereItWasPut) {
  EXPECT_EQ(FormatDiagnostics(ReportsOf([](Diagnostics& out) { out.Error({10, 11}, "e", "m"); })),
            "c:1:1: error: m [e]\ny\n^\n"
            "a:1:2: note: in the code that a rewrite put here\none\n ^\n");
}

TEST(Diagnostics, ReportsCanBeMutedDroppedOrRenamed) {
  const auto found = ReportsOf([](Diagnostics& out) {
    out.Mute(true);
    out.Error(kNowhere, "muted", "m");
    EXPECT_TRUE(out.full());
    out.Mute(false);
    EXPECT_FALSE(out.has_errors());
    EXPECT_EQ(out.error_count(), 1U);
    out.DropWarnings();
    out.Add(Severity::kWarning, kNowhere, "dropped", "m");
    out.ReportErrorsAs("renamed", "then, ");
    out.Error(kNowhere, "e", "m").Fix({0, 1}, "x");
  });
  EXPECT_EQ(FormatDiagnostics(found), "error: then, m [renamed]\n");
  EXPECT_FALSE(found.at(0).fix);
}

}  // namespace
}  // namespace umber

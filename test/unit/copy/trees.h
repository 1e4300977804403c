// SPDX-License-Identifier: Apache-2.0
//
// Source trees for tests that work below the public API.
#ifndef UMBER_TEST_UNIT_COPY_TREES_H_
#define UMBER_TEST_UNIT_COPY_TREES_H_

#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <vector>

#include "src/ast/builder.h"
#include "src/ast/module.h"
#include "src/base/arena.h"
#include "src/base/diagnostics.h"
#include "src/reader/reader.h"
#include "src/resolver/resolve.h"
#include "src/writer/wgsl/printer.h"
#include "umber/program.h"

namespace umber::test {

struct Tree {
  Tree() { module.allowed = ExtensionSet::All(); }

  // Parses, but does not resolve.
  explicit Tree(std::string_view source) : Tree() {
    const SourceFile file = {.name = {}, .text = source};
    Run([&] { reader::Read({&file, 1}, {}, module, arena, diagnostics); });
    EXPECT_FALSE(diagnostics.has_errors()) << source;
  }

  template <typename Fill>
  void Build(Fill fill) {
    Run([&] {
      ast::Builder builder(module, 0, arena, diagnostics);
      fill(builder);
      builder.Finish();
    });
  }

  // Gives all the diagnostics so far.
  std::vector<Diagnostic> Resolve() {
    Run([&] { resolver::Resolve(module, {}, arena, diagnostics); });
    return diagnostics.Finish(module.sources);
  }

  std::string Print(writer::wgsl::Layout layout = writer::wgsl::Layout::kCompact) {
    std::string_view text;
    Run([&] { text = writer::wgsl::Print(module, layout, arena); });
    return std::string(text);
  }

  template <typename Work>
  void Run(Work work) {
    EXPECT_EQ(arena.Run(work), Failure::kNone);
  }

  Arena arena;
  Diagnostics diagnostics;
  ast::Module module{arena};
};

}  // namespace umber::test

#endif  // UMBER_TEST_UNIT_COPY_TREES_H_

// SPDX-License-Identifier: Apache-2.0
//
// What the tests of the view and of rewrites share.
#ifndef UMBER_TEST_UNIT_SYNTAX_SUPPORT_H_
#define UMBER_TEST_UNIT_SYNTAX_SUPPORT_H_

#include <string>
#include <string_view>

#include "gtest/gtest.h"
#include "umber/generate.h"
#include "umber/program.h"
#include "umber/syntax.h"

namespace umber::syntax {

inline Tree TreeOf(std::string_view source, const ParseOptions& options = {}) {
  const Program program = Program::Parse(source, options);
  EXPECT_TRUE(program.ok()) << FormatDiagnostics(program.diagnostics());
  return Tree(program);
}

// The first node with this text, after `skipped` others.
inline Node Find(const Tree& tree, std::string_view text, int skipped = 0) {
  for (const Node node : tree.root().descendants()) {
    if (node.text() == text && skipped-- == 0) return node;
  }
  ADD_FAILURE() << "no node is '" << text << "'";
  return {};
}

inline Node Find(const Tree& tree, Kind kind, int skipped = 0) {
  for (const Node node : tree.root().descendants()) {
    if (node.kind() == kind && skipped-- == 0) return node;
  }
  ADD_FAILURE() << "no node is of kind " << static_cast<int>(kind);
  return {};
}

// The text of each child, with `|` between them.
inline std::string ChildTexts(Node node) {
  std::string texts;
  for (const Node child : node.children())
    texts.append(texts.empty() ? "" : "|").append(child.text());
  return texts;
}

// The program in the WGSL writer's own layout, or what is wrong with it.
inline std::string Printed(const Program& program) {
  if (!program.ok()) return FormatDiagnostics(program.diagnostics());
  const Output output = Generate(program, {.target = Target::kWgsl});
  return output.ok ? output.text : FormatDiagnostics(output.diagnostics);
}

}  // namespace umber::syntax

#endif  // UMBER_TEST_UNIT_SYNTAX_SUPPORT_H_

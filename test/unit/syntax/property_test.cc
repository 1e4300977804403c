// SPDX-License-Identifier: Apache-2.0
//
// What holds of the view and of rewrites on every shader of the project, with seeded random edits.
#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <random>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gtest/gtest.h"
#include "test/support/paths.h"
#include "test/unit/syntax/support.h"
#include "umber/rewrite.h"
#include "umber/syntax.h"

namespace umber::syntax {
namespace {

// Valid and invalid ones, with their tokens and their broken code.
std::vector<Program> ProjectShaders() {
  std::vector<std::string> paths;
  for (const char* folder : {"samples", "test/files"}) {
    for (const auto& file :
         std::filesystem::recursive_directory_iterator(test::ProjectPath(folder))) {
      if (file.path().extension() == ".wgsl") paths.push_back(file.path());
    }
  }
  std::ranges::sort(paths);
  std::vector<Program> programs;
  for (const std::string& path : paths) {
    std::ifstream stream(path, std::ios::binary);
    const std::string text(std::istreambuf_iterator<char>(stream), {});
    // A file test holds several shaders.
    for (size_t begin = 0; begin < text.size();) {
      const size_t end = std::min(text.find("\n//! case ", begin + 1), text.size());
      const SourceFile file = {path, std::string_view(text).substr(begin, end - begin)};
      programs.push_back(Program::ParseFiles({&file, 1}, {.keep_syntax = true}));
      begin = end;
    }
  }
  return programs;
}

std::string_view TextAt(std::string_view source, const Range& range) {
  return source.substr(range.start.offset, range.end.offset - range.start.offset);
}

bool HasBalancedBrackets(Node node) {
  int depth = 0;
  for (const Token token : node.tokens()) {
    if (token.kind() != TokenKind::kPunctuation) continue;
    depth += static_cast<int>(token.text().find_first_of("([{") == 0);
    depth -= static_cast<int>(token.text().find_first_of(")]}") == 0);
    if (depth < 0) return false;
  }
  return depth == 0;
}

void CheckPlaces(const Tree& tree, std::string_view source, Node node) {
  const Range range = node.range();
  ASSERT_EQ(TextAt(source, range), node.text());
  ASSERT_FALSE(node.tokens().empty() && node.op() != "-" && node.op() != "&");
  ASSERT_TRUE(HasBalancedBrackets(node));
  if (node.kind() != Kind::kDirective) {
    ASSERT_EQ(TextAt(source, node.name_range()), node.name());
  }
  if (const Node declaration = node.declaration()) {
    ASSERT_EQ(declaration.name(), node.name());
  }
  uint32_t end_of_last = range.start.offset;
  for (const Node child : node.children()) {
    ASSERT_EQ(child.parent(), node);
    ASSERT_LE(end_of_last, child.range().start.offset);
    end_of_last = child.range().end.offset;
  }
  ASSERT_LE(end_of_last, range.end.offset);
  Node found = tree.NodeAt(range.start.offset);
  while (found && found != node) found = found.parent();
  ASSERT_EQ(found, node);
}

TEST(SyntaxProperty, EveryRangeHoldsItsNode) {
  size_t nodes = 0;
  for (const Program& program : ProjectShaders()) {
    const Tree tree(program);
    for (const Node node : tree.root().descendants()) {
      ASSERT_EQ(TextAt(program.source(), node.range()), node.text());
      if (!program.ok()) continue;
      ASSERT_NO_FATAL_FAILURE(CheckPlaces(tree, program.source(), node))
          << node.file() << ": " << node.text();
      ++nodes;
    }
  }
  EXPECT_GT(nodes, 10000U);
}

// As an editor sees a shader while it is typed, or when a token is missing.
TEST(SyntaxProperty, BrokenCodeHasATree) {
  std::mt19937 random(4);
  size_t errors = 0;
  for (const Program& whole : ProjectShaders()) {
    const Tree whole_tree(whole);
    const std::span<const Token> tokens = whole_tree.root().tokens();
    for (int i = 0; i < 4 && whole.ok() && !tokens.empty(); ++i) {
      const Token token = tokens[random() % tokens.size()];
      std::string source(whole.source());
      source.erase(token.range().start.offset, i % 2 == 0 ? token.text().size() : source.size());
      const Tree tree(Program::Parse(source, {.keep_syntax = true}));
      for (const Node node : tree.root().descendants()) {
        ASSERT_EQ(TextAt(source, node.range()), node.text()) << source;
        ASSERT_TRUE(!node.value() || node.value().type() == node.type()) << source;
        ASSERT_TRUE(!node.declaration() || node.declaration().name() == node.name()) << source;
        errors += node.kind() == Kind::kError ? 1 : 0;
      }
    }
  }
  EXPECT_GT(errors, 100U);
}

// Writes the expression again from its parts.
void Rebuild(Rewrite& rewrite, Node node) {
  const std::vector<Node> parts(node.children().begin(), node.children().end());
  const std::string op(node.op());
  std::string code = "($0)";
  if (node.kind() == Kind::kBinary) code = "$1 " + op + " $2";
  if (node.kind() == Kind::kUnary) code = op + "$1";
  if (node.kind() == Kind::kIndex) code = "$1[$2]";
  if (node.kind() == Kind::kMemberAccess || node.kind() == Kind::kSwizzle) {
    code = "$1." + std::string(node.name());
  }
  if (node.kind() == Kind::kLiteral) code = node.text();
  if (node.kind() == Kind::kCall) {
    code = "$1(";
    for (size_t i = 2; i <= parts.size(); ++i) code += "$" + std::to_string(i) + ",";
    code += ")";
  }
  rewrite.Replace(node, code, parts);
}

void EditWithoutEffect(Rewrite& rewrite, Node node, std::mt19937& random) {
  if (node.is_expression()) return Rebuild(rewrite, node);
  if (node.role() == Role::kDeclaration) {
    return rewrite.InsertAfter(node, "const " + rewrite.FreeName(node.name()) + " = 1;");
  }
  if (node.kind() == Kind::kCompound) return rewrite.Prepend(node, "const_assert true;");
  const bool ends_loop = node.kind() == Kind::kContinuing || node.kind() == Kind::kBreakIf;
  if (node.role() != Role::kStatement || ends_loop) return;
  if (random() % 2 == 0) return rewrite.Replace(node, "const_assert true; $0;");
  rewrite.InsertAfter(node, "$0;");
  rewrite.Remove(node);
}

std::vector<std::vector<uint32_t>> SpirvOf(const Program& program) {
  std::vector<std::vector<uint32_t>> modules;
  for (const EntryPoint& entry_point : program.entry_points()) {
    Options options = {.entry_point = std::string(entry_point.name)};
    // That analysis knows a counting loop by its first and last statements, which edits change.
    options.disable_range_analysis = true;
    modules.push_back(Generate(program, options).spirv);
  }
  return modules;
}

TEST(SyntaxProperty, EditsWithoutEffectGiveTheSameCode) {
  std::mt19937 random(1);
  size_t compared = 0;
  for (const Program& program : ProjectShaders()) {
    if (!program.ok()) continue;
    Program edited = program;
    for (int round = 0; round < 2; ++round) {
      const Tree tree(edited);
      Rewrite rewrite(tree);
      for (const Node node : tree.root().descendants()) {
        if (random() % 3 == 0) EditWithoutEffect(rewrite, node, random);
      }
      edited = rewrite.Apply();
      ASSERT_TRUE(edited.ok()) << FormatDiagnostics(edited.diagnostics());
    }
    const std::vector<std::vector<uint32_t>> expected = SpirvOf(program);
    ASSERT_TRUE(SpirvOf(edited) == expected) << program.files()[0].name;
    const Program reparsed = Program::Parse(edited.source());
    ASSERT_TRUE(reparsed.ok()) << FormatDiagnostics(reparsed.diagnostics());
    compared += std::ranges::count_if(expected, [](const auto& words) { return !words.empty(); });
  }
  EXPECT_GT(compared, 100U);
}

std::string RandomSum(std::mt19937& random, int depth) {
  if (depth == 0) return std::to_string(random() % 4);
  const std::string left = RandomSum(random, depth - 1);
  const char op = "+-*&|^"[random() % 6];
  return "(" + left + " " + op + " " + RandomSum(random, depth - 1) + ")";
}

// Each of these would change some value if a placeholder were pasted as text.
TEST(SyntaxProperty, IdentitiesKeepValues) {
  constexpr std::string_view kIdentities[] = {"$0 * 2 - $0", "0 - -$0", "~(-$0) + 1", "$0 | $0",
                                              "select(9, $0, $0 == $0)"};
  const auto value_of = [](const Program& program) {
    const Tree tree(program);
    return Find(tree, Kind::kConst).value().AsInteger();
  };
  std::mt19937 random(2);
  for (int i = 0; i < 100; ++i) {
    const Program program = Program::Parse("const c = " + RandomSum(random, 3) + ";");
    const Tree tree(program);
    Rewrite rewrite(tree);
    for (const Node node : tree.root().descendants()) {
      if (node.is_expression() && random() % 2 == 0) {
        rewrite.Replace(node, kIdentities[random() % std::size(kIdentities)]);
      }
    }
    const Program edited = rewrite.Apply();
    ASSERT_TRUE(value_of(program).has_value());
    ASSERT_EQ(value_of(edited), value_of(program)) << program.source();
    ASSERT_EQ(value_of(Program::Parse(edited.source())), value_of(program)) << edited.source();
  }
}

// Most of these edits are wrong. Each gives an error, or else a program that is valid WGSL.
TEST(SyntaxProperty, AnyEditGivesAProgramOrAnError) {
  constexpr std::string_view kCodes[] = {"",
                                         "$0",
                                         "$1",
                                         "$1;",
                                         "{ $0; $1; }",
                                         "$1($2)",
                                         "$1 = $2;",
                                         "$1 + $2",
                                         "vec2<$1>",
                                         "let a: $1 = $2;",
                                         "a: $1",
                                         "@size($1)",
                                         "_ = $1;",
                                         "&$1",
                                         "fn z() { $1 }",
                                         "const z = $1;",
                                         "for ($1; $2; $0) {}",
                                         "$1++;",
                                         "break;",
                                         "var<$1> z: $2;"};
  constexpr decltype(&Rewrite::Replace) kCalls[] = {
      &Rewrite::Replace, &Rewrite::Replace, &Rewrite::InsertBefore, &Rewrite::InsertAfter,
      &Rewrite::Prepend, &Rewrite::Append,  &Rewrite::AddAttributes};
  std::mt19937 random(3);
  size_t valid = 0;
  for (const Program& program : ProjectShaders()) {
    const Tree tree(program);
    const std::vector<Node> nodes(tree.root().descendants().begin(),
                                  tree.root().descendants().end());
    if (!program.ok() || nodes.empty()) continue;
    const auto pick = [&](const auto& items) { return items[random() % std::size(items)]; };
    for (int i = 0; i < 20; ++i) {
      Rewrite rewrite(tree);
      const Node target = pick(nodes);
      const std::string_view code = pick(kCodes);
      (rewrite.*pick(kCalls))(target, code, {pick(nodes), pick(nodes)});
      if (random() % 4 == 0) rewrite.Remove(pick(nodes));
      const Program edited = rewrite.Apply();
      SCOPED_TRACE(std::string(target.text()) + " with " + std::string(code));
      ASSERT_TRUE(Tree(edited).ok());
      if (edited.ok()) {
        const Program reparsed = Program::Parse(edited.source());
        ASSERT_TRUE(reparsed.ok()) << FormatDiagnostics(reparsed.diagnostics());
        ++valid;
      } else {
        ASSERT_NE(edited.diagnostics().back().code, "internal-error");
      }
    }
  }
  EXPECT_GT(valid, 20U);
}

}  // namespace
}  // namespace umber::syntax

// SPDX-License-Identifier: Apache-2.0
//
// Edits of a program. A result is compared with the program that one would write by hand.
#include "umber/rewrite.h"

#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "gtest/gtest.h"
#include "test/unit/syntax/support.h"

namespace umber::syntax {
namespace {

class Rewrites : public ::testing::Test {
 protected:
  void Open(std::string_view source, const ParseOptions& options = {}) {
    tree_ = TreeOf(source, options);
    edit_ = Rewrite(tree_);
  }
  template <typename Key>
  Node At(Key key, int skipped = 0) const {
    return Find(tree_, key, skipped);
  }

  // These start a new rewrite of the same tree afterwards.
  Program Apply() { return std::exchange(edit_, Rewrite(tree_)).Apply(); }
  void ExpectProgram(std::string_view expected) {
    const Program by_hand = Program::Parse(expected);
    ASSERT_TRUE(by_hand.ok()) << Printed(by_hand);
    EXPECT_EQ(Printed(Apply()), Printed(by_hand));
  }
  // The code of the first error, and the text that it points at.
  std::string Error() {
    const Program program = Apply();
    if (program.ok()) return "none";
    const Diagnostic& error = program.diagnostics()[0];
    const auto [start, end] = error.range;
    for (const SourceFile& file : program.files()) {
      if (file.name != error.file || start.line == 0) continue;
      return error.code + ": " +
             std::string(file.text.substr(start.offset, end.offset - start.offset));
    }
    return error.code;
  }

  Tree tree_{Program::Parse("")};
  Rewrite edit_{tree_};
};

TEST_F(Rewrites, PlaceholdersKeepTheirPrecedence) {
  Open("fn f(a: i32, b: i32) -> i32 { let c = a + b; let d = a | b; return a * b; }");
  edit_.Replace(At("a + b"), "$0 * -$0");
  edit_.Replace(At("a | b"), "$0 & 1");
  edit_.Replace(At("b", 2), "$0 - $1", {At("a")});
  ExpectProgram(R"(fn f(a: i32, b: i32) -> i32 {
    let c = (a + b) * -(a + b); let d = (a | b) & 1; return a * (b - a); })");
}

TEST_F(Rewrites, EditsComposeThroughPlaceholders) {
  Open("fn f(a: f32, b: f32) -> f32 { return a / b / (b / a); }");
  for (const Node node : tree_.root().descendants()) {
    if (node.op() != "/") continue;
    edit_.Replace(node, "pow($1, $2)", {node.child(Role::kLeft), node.child(Role::kRight)});
  }
  ExpectProgram("fn f(a: f32, b: f32) -> f32 { return pow(pow(a, b), pow(b, a)); }");
}

TEST_F(Rewrites, SwapsHoistsAndMoves) {
  Open("fn f(a: i32, b: i32) { _ = a - b; _ = a * 2; _ = 3; }");
  edit_.Replace(At("a"), "$1", {At("b")});
  edit_.Replace(At("b"), "$1", {At("a")});
  edit_.InsertBefore(At("_ = a * 2"), "let t = $1;", {At("a * 2")});
  edit_.Replace(At("a * 2"), "t");
  edit_.Remove(At("_ = 3"));
  edit_.Prepend(At(Kind::kCompound), "$1;", {At("_ = 3")});
  ExpectProgram("fn f(a: i32, b: i32) { _ = 3; _ = b - a; let t = a * 2; _ = t; }");

  edit_.Replace(At("_ = a * 2"), "{ let t = $1; $0; }", {At("a * 2")});
  edit_.Replace(At("a * 2"), "t");
  ExpectProgram("fn f(a: i32, b: i32) { _ = a - b; { let t = a * 2; _ = t; } _ = 3; }");
}

TEST_F(Rewrites, InsertsInTheOrderOfTheCalls) {
  Open("fn f() { loop { _ = 0; continuing { break if true; } } }");
  const Node body = At(Kind::kLoop).child(Role::kBody);
  edit_.Append(body, "_ = 7;");
  edit_.InsertAfter(At("_ = 0"), "_ = 5;");
  edit_.InsertAfter(At("_ = 0"), "_ = 6;");
  edit_.InsertBefore(At("_ = 0"), "_ = 3;");
  edit_.Replace(At("_ = 0"), "_ = 4;");
  edit_.Prepend(body, "_ = 1;");
  edit_.Prepend(body, "let two = 2;");
  edit_.InsertBefore(At(Kind::kContinuing), "_ = 8;");
  edit_.InsertBefore(At(Kind::kBreakIf), "_ = two;");
  ExpectProgram(R"(fn f() { loop { _ = 1; let two = 2; _ = 3; _ = 4; _ = 5; _ = 6; _ = 7; _ = 8;
    continuing { _ = two; break if true; } } })");
}

TEST_F(Rewrites, EditsBodiesAndHeaders) {
  Open("fn f(c: bool) { if c { _ = 1; } else if !c { _ = 2; } for (var i = 0; i < 2; i++) {} }");
  edit_.Replace(At("{ _ = 1; }"), "while c { $0 }");
  edit_.InsertBefore(At(Kind::kIf, 1), "_ = 3;");
  edit_.Remove(At("{ _ = 2; }"));
  edit_.Replace(At("i++"), "i += 2;");
  edit_.Replace(At("var i = 0"), "var i = 1u;");
  ExpectProgram(R"(fn f(c: bool) { if c { while c { { _ = 1; } } } else { _ = 3; if !c {} }
    for (var i = 1u; i < 2; i += 2) {} })");

  edit_.Remove(At(Kind::kIf, 1));
  edit_.Remove(At("i++"));
  ExpectProgram("fn f(c: bool) { if c { _ = 1; } for (var i = 0; i < 2;) {} }");
}

TEST_F(Rewrites, EditsDeclarationsAndTheirLists) {
  Open(R"(struct S { a: f32, b: i32 }
    const gone = 1;
    @group(0) @binding(0) var<uniform> u: S;
    fn g(x: f32, y: f32) -> vec4f { return vec4(x); }
    @compute @workgroup_size(1) fn main() { _ = u.a; })");
  edit_.Prepend(tree_.root(), "enable f16; alias First = f16;");
  edit_.Append(tree_.root(), "fn last(s: $1) -> $2 { return $3.a; }",
               {At(Kind::kStruct), At("f32"), At(Kind::kVar)});
  edit_.Remove(At(Kind::kConst));
  edit_.InsertBefore(At(Kind::kConst), "const width = 8;");
  edit_.Replace(At("b: i32"), "b: u32, c: u32");
  edit_.Append(At(Kind::kStruct), "d: First");
  edit_.AddAttributes(At("a: f32"), "@size(8)");
  edit_.Replace(At("@binding(0)"), "@binding($1 + 1)", {At("0", 1)});
  edit_.Remove(At("y: f32"));
  edit_.AddAttributes(At(Kind::kFunction), "@fragment");
  edit_.AddAttributes(At("x: f32"), "@location(1)");
  edit_.AddAttributes(At("vec4f"), "@location(0)");
  edit_.Replace(At("1", 1), "width");
  edit_.Append(At(Kind::kFunction, 1), "@builtin(local_invocation_index) index: u32");
  edit_.Replace(At("u.a"), "$0 + f32(index)");
  ExpectProgram(R"(enable f16; alias First = f16;
    struct S { @size(8) a: f32, b: u32, c: u32, d: First }
    const width = 8;
    @group(0) @binding(0 + 1) var<uniform> u: S;
    @fragment fn g(@location(1) x: f32) -> @location(0) vec4f { return vec4(x); }
    @compute @workgroup_size(width) fn main(@builtin(local_invocation_index) index: u32) {
      _ = u.a + f32(index); }
    fn last(s: S) -> f32 { return u.a; })");
}

TEST_F(Rewrites, AddsAttributesToStatements) {
  Open("fn f() { if true {} switch 1 { default {} } while false {} }");
  for (const Kind kind : {Kind::kCompound, Kind::kIf, Kind::kSwitch, Kind::kWhile}) {
    edit_.AddAttributes(At(kind), "@diagnostic(off, a.b)");
  }
  ExpectProgram(R"(fn f() @diagnostic(off, a.b) { @diagnostic(off, a.b) if true {}
    @diagnostic(off, a.b) switch 1 { default {} } @diagnostic(off, a.b) while false {} })");
}

TEST_F(Rewrites, EditsCallsTypesAndFoldedConstants) {
  Open("fn g() {} fn f() { var a: array<f32, 2 + 2>; a[0] = sin(1); g(); }");
  edit_.Replace(At("f32"), "vec2<$0>");
  edit_.Replace(At("2"), "5");
  edit_.Replace(At("sin"), "cos");
  edit_.Replace(At("1"), "vec2($0)");
  edit_.InsertAfter(At(Kind::kCallStatement), "$1; $2(); $3[1] = $4;",
                    {At("g()", 1), At(Kind::kFunction), At(Kind::kVar), At("a[0]")});
  ExpectProgram(R"(fn g() {}
    fn f() { var a: array<vec2<f32>, 5 + 2>; a[0] = cos(vec2(1)); g(); g(); g(); a[1] = a[0]; })");
}

TEST_F(Rewrites, OldNodesKeepTheirPlaces) {
  Open("override n = 1;\n@compute @workgroup_size(1) fn f() {\n  _ = 7 / n;\n}");
  edit_.Replace(At("_ = 7 / n"), "\n\n\n\nif true { $0; }");
  const Program once = Apply();
  const Tree tree(once);
  EXPECT_EQ(Find(tree, "7 / n").range().start.line, 3U);
  EXPECT_EQ(Find(tree, Kind::kIf).file(), "<edit 1>");
  EXPECT_EQ(Find(tree, Kind::kIf).range().start.line, 5U);
  EXPECT_EQ(tree.NodeAt(7, 1).text(), "true");

  Rewrite again(tree);
  again.Replace(Find(tree, "true"), "!false");
  const Program twice = again.Apply();
  EXPECT_EQ(twice.files().back().name, "<edit 2>");
  const Output output = Generate(twice, {.overrides = {{"n", 0}}});
  ASSERT_FALSE(output.ok);
  EXPECT_EQ(output.diagnostics[0].range.start.line, 3U);
  EXPECT_EQ(output.diagnostics[0].file, "");
}

TEST_F(Rewrites, AnErrorInNewCodePointsIntoItAndAtItsPlace) {
  Open("fn f() {\n  _ = 1;\n}");
  edit_.Replace(At("1"), "$0 + missing");
  const Program program = Apply();
  ASSERT_EQ(program.diagnostics().size(), 1U);
  const Diagnostic& error = program.diagnostics()[0];
  EXPECT_EQ(error.file, "<edit 1>");
  EXPECT_EQ(error.range.start.column, 6U);
  ASSERT_FALSE(error.notes.empty());
  EXPECT_EQ(error.notes.back().file, "");
  EXPECT_EQ(error.notes.back().range.start.line, 2U);

  for (const std::string_view code : {"", "1 +", "1 2", "1;", "(", "$", "\xFF", "/*"}) {
    edit_.Replace(At("1"), code);
    EXPECT_NE(Error(), "none") << code;
  }
  for (const std::string_view code :
       {"}", "{", "let;", "fn g() {}", "continuing {}", "let $0 = 1;"}) {
    edit_.Replace(At("_ = 1"), code);
    EXPECT_NE(Error(), "none") << code;
  }
}

TEST_F(Rewrites, RefusesEditsThatDoNotFit) {
  Open(R"(struct S { m: i32 }
    fn f() { for (var i = 0; ; i++) { break; } loop { continuing { break if true; } } g(); }
    fn g() {})");
  edit_.InsertBefore(At("var i = 0"), "_ = 1;");
  EXPECT_EQ(Error(), "invalid-edit: var i = 0");
  edit_.InsertAfter(At("i++"), "_ = 1;");
  EXPECT_EQ(Error(), "invalid-edit: i++");
  edit_.InsertAfter(At("{ break; }"), "_ = 1;");
  EXPECT_EQ(Error(), "invalid-edit: { break; }");
  edit_.InsertAfter(At(Kind::kBreakIf), "_ = 1;");
  EXPECT_EQ(Error(), "invalid-edit: break if true");
  edit_.Replace(At(Kind::kLoop).child(Role::kBody), "break;");
  EXPECT_EQ(Error(), "invalid-edit: { continuing { break if true; } }");
  edit_.Remove(At("true"));
  EXPECT_EQ(Error(), "invalid-edit: true");
  edit_.Append(At("i++"), "_ = 1;");
  EXPECT_EQ(Error(), "invalid-edit: i++");
  edit_.AddAttributes(At("var i = 0"), "@id(1)");
  EXPECT_EQ(Error(), "invalid-edit: var i = 0");
  edit_.Remove(tree_.root());
  EXPECT_EQ(Error(), "invalid-edit");
  edit_.Remove(At(Kind::kMember));
  EXPECT_EQ(Error(), "invalid-edit: S");
  edit_.Replace(At("g"), "1");
  EXPECT_EQ(Error(), "invalid-edit: 1");
  edit_.Replace(At("g()", 1), "2");
  EXPECT_EQ(Error(), "invalid-edit: 2");
}

TEST_F(Rewrites, RefusesPlaceholdersThatDoNotFit) {
  Open("fn f() { _ = abs(1); }");
  edit_.Replace(At("1"), "$1");
  EXPECT_EQ(Error(), "invalid-edit: $1");
  edit_.Replace(At("1"), "$1", {At("_ = abs(1)")});
  EXPECT_EQ(Error(), "invalid-edit: $1");
  edit_.Replace(At("_ = abs(1)"), "$1;", {At("1")});
  EXPECT_EQ(Error(), "invalid-edit: $1");
  edit_.Replace(At("_ = abs(1)"), "$1;", {At("abs(1)")});
  edit_.Replace(At("abs(1)"), "1");
  EXPECT_EQ(Error(), "invalid-edit: $1");
}

TEST_F(Rewrites, RefusesNodesOfOtherTrees) {
  Open("const a = 1;");
  const Tree other = TreeOf("const a = 1;");
  edit_.Remove(Find(other, Kind::kConst));
  EXPECT_EQ(Error(), "invalid-edit");
  edit_.Remove(Node());
  EXPECT_EQ(Error(), "invalid-edit");
  edit_.Replace(At("1"), "$1", {Find(other, "1")});
  EXPECT_EQ(Error(), "invalid-edit: 1");
}

TEST_F(Rewrites, RefusesConflicts) {
  Open("fn f() { _ = 1 + 2; }");
  edit_.Replace(At("1"), "3");
  edit_.Replace(At("1"), "4");
  EXPECT_EQ(Error(), "conflicting-edits: 1");
  edit_.Replace(At("1"), "3");
  edit_.Remove(At("_ = 1 + 2"));
  EXPECT_EQ(Error(), "conflicting-edits: 3");
  edit_.Replace(At("1"), "-$1", {At("1 + 2")});
  EXPECT_EQ(Error(), "conflicting-edits: -$1");
  edit_.Replace(At("1"), "3");
  edit_.Replace(At("1 + 2"), "4");
  const Diagnostic dropped = Apply().diagnostics()[0];
  EXPECT_EQ(dropped.code, "conflicting-edits");
  ASSERT_FALSE(dropped.notes.empty());
  EXPECT_EQ(dropped.notes[0].range.end.column, 19U);

  edit_.Remove(At("_ = 1 + 2"));
  edit_.Remove(At("_ = 1 + 2"));
  edit_.Remove(At(Kind::kFunction));
  ExpectProgram("");
}

TEST_F(Rewrites, RefusesToChangeWhatANameMeans) {
  Open(R"(const g = 1; const h = 2;
    fn f(x: i32) { { let x = 2; { _ = x; } } _ = g; let h = 3; _ = h; let min = 4; _ = min;
      _ = abs(0); })");
  edit_.InsertBefore(At("_ = g"), "let g = 5;");
  EXPECT_EQ(Error(), "name-capture: g");
  edit_.InsertBefore(At("_ = x"), "let x = 5;");
  EXPECT_EQ(Error(), "name-capture: x");
  edit_.Append(tree_.root(), "fn abs(v: i32) -> i32 { return v; }");
  EXPECT_EQ(Error(), "name-capture: abs");
  edit_.Remove(At("let x = 2"));
  EXPECT_EQ(Error(), "name-capture: x");
  edit_.Remove(At("let h = 3"));
  EXPECT_EQ(Error(), "name-capture: h");
  edit_.Remove(At("let min = 4"));
  EXPECT_EQ(Error(), "name-capture: min");
  edit_.Replace(At("let x = 2"), "var x = 2;");
  edit_.InsertBefore(At("_ = x"), "let x = 5;");
  EXPECT_EQ(Error(), "name-capture: x");
  edit_.InsertAfter(At("_ = h"), "_ = $1;", {At(Kind::kConst, 1)});
  EXPECT_EQ(Error(), "name-capture: $1");
  edit_.InsertAfter(At("_ = g"), "$1;", {At("_ = x")});
  EXPECT_EQ(Error(), "name-capture: x");
  edit_.InsertAfter(At("let h = 3"), "let h = 4;");
  EXPECT_EQ(Error().substr(0, 13), "redeclaration");
}

TEST_F(Rewrites, ANewDeclarationMayStandInForAnOldOne) {
  Open("const c = 1; fn f(p: i32) { let a = p; let b = c; _ = a + b; }");
  edit_.Replace(At(Kind::kConst), "override c = 1;");
  edit_.Replace(At("let a = p"), "var a = $1;", {At("p")});
  edit_.Remove(At("let b = c"));
  edit_.Append(tree_.root(), "var<private> b = $1;", {At("c")});
  ExpectProgram("override c = 1; fn f(p: i32) { var a = p; _ = a + b; } var<private> b = c;");

  edit_.Replace(At(Kind::kFunction), "fn g(p: i32) { $1 }", {At(Kind::kCompound)});
  ExpectProgram("const c = 1; fn g(p: i32) { { let a = p; let b = c; _ = a + b; } }");
}

TEST_F(Rewrites, GivesFreeNames) {
  Open("fn f() { let count = 1; let count_1 = 2; }");
  EXPECT_EQ(edit_.FreeName("total"), "total");
  std::set<std::string> names = {"total", "count", "count_1", "f", "sin", "loop", "class"};
  for (const std::string_view hint :
       {"total", "count", "count", "f", "sin", "loop", "class", "", "_", "__x", "9 a;", "\u00E9"}) {
    const std::string name = edit_.FreeName(hint);
    EXPECT_TRUE(names.insert(name).second) << name;
    edit_.Append(tree_.root(), "const " + name + " = 0;");
  }
  EXPECT_EQ(Error(), "none");
}

TEST_F(Rewrites, KeepsTheOptionsOfTheProgram) {
  Open("fn f() { _ = 1 + 1; }", {.allowed_extensions = {}, .memory_budget = 1 << 20});
  edit_.Prepend(tree_.root(), "enable f16;");
  EXPECT_EQ(Error(), "extension-not-allowed: f16");

  // Each edit doubles what is inside it.
  Open("const c = " + std::string(60, '~') + "1;", {.memory_budget = 1 << 20});
  for (const Node node : tree_.root().descendants()) {
    if (node.is_expression()) edit_.Replace(node, "$0 & $0");
  }
  EXPECT_EQ(Error(), "memory-budget");
}

TEST_F(Rewrites, KeepsToTheLimits) {
  const auto error_code = [&] { return Apply().diagnostics()[0].code; };
  std::string sum = "const c = 1";
  for (int i = 0; i < 511; ++i) sum += " + 1";
  Open(sum + ";");
  EXPECT_EQ(Error(), "none");
  edit_.Replace(At("1"), "-$0");
  EXPECT_EQ(error_code(), "expression-height");
  for (const Node node : tree_.root().descendants()) {
    if (node.op() == "+") edit_.Replace(node, std::string(200, '(') + "$0" + std::string(200, ')'));
  }
  EXPECT_EQ(error_code(), "edit-depth");

  Open("fn f() " + std::string(200, '{') + "return;" + std::string(200, '}'));
  edit_.Replace(At("return"), "{ $0; }");
  EXPECT_EQ(error_code(), "brace-nesting");
  edit_.Replace(At("return"), std::string(16 << 20, ' '));
  EXPECT_EQ(error_code(), "source-size");
}

TEST(Rewrite, ReturnsABrokenProgramAsItIs) {
  const Program broken = Program::Parse("const a = b;");
  const Tree tree(broken);
  Rewrite rewrite(tree);
  rewrite.Replace(Find(tree, "b"), "1");
  EXPECT_EQ(Printed(rewrite.Apply()), Printed(broken));
}

}  // namespace
}  // namespace umber::syntax

// SPDX-License-Identifier: Apache-2.0
//
// The read-only view of a program.
#include <algorithm>
#include <iterator>
#include <ranges>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "test/unit/syntax/support.h"
#include "umber/rewrite.h"
#include "umber/syntax.h"

namespace umber::syntax {
namespace {

using ::testing::ElementsAre;

static_assert(std::ranges::forward_range<Nodes>);

std::vector<Role> ChildRoles(Node node) {
  std::vector<Role> roles;
  for (const Node child : node.children()) roles.push_back(child.role());
  return roles;
}

TEST(View, ShowsDeclarations) {
  const Tree tree = TreeOf(R"(enable f16;
    struct S { @align(16) a: f16, b: array<u32> }
    alias A = vec2<f32>;
    @group(0) @binding(1) var<storage, read_write> s: S;
    @id(3) override o = 2u;
    const_assert 1 < 2;
    @fragment fn f(@location(0) @interpolate(flat, /* either */ either) p: u32) -> @location(0) A {
      return A();
    })");
  std::vector<Kind> kinds;
  for (const Node node : tree.root().children()) kinds.push_back(node.kind());
  EXPECT_THAT(kinds, ElementsAre(Kind::kDirective, Kind::kStruct, Kind::kAlias, Kind::kVar,
                                 Kind::kOverride, Kind::kConstAssert, Kind::kFunction));
  EXPECT_EQ(Find(tree, Kind::kDirective).name(), "enable");
  EXPECT_EQ(ChildTexts(Find(tree, Kind::kStruct)), "@align(16) a: f16|b: array<u32>");
  EXPECT_EQ(Find(tree, Kind::kMember, 1).type().spelling(), "array<u32>");
  EXPECT_EQ(Find(tree, Kind::kAlias).type().spelling(), "vec2<f32>");

  const Node variable = Find(tree, Kind::kVar);
  EXPECT_EQ(ChildTexts(variable), "@group(0)|@binding(1)|storage|read_write|S");
  EXPECT_EQ(variable.name(), "s");
  EXPECT_EQ(variable.name_range().start.column, 52U);
  EXPECT_EQ(variable.address_space(), "storage");
  EXPECT_EQ(variable.access_mode(), "read_write");
  EXPECT_EQ(variable.type().declaration(), Find(tree, Kind::kStruct));
  EXPECT_TRUE(variable.is_declaration());
  EXPECT_FALSE(variable.is_statement());

  const Node function = Find(tree, Kind::kFunction);
  EXPECT_THAT(ChildRoles(function), ElementsAre(Role::kAttribute, Role::kParameter,
                                                Role::kReturnAttribute, Role::kType, Role::kBody));
  EXPECT_EQ(function.type(), Find(tree, Kind::kAlias).type());
  const Node sampling = Find(tree, "either");
  EXPECT_EQ(sampling.kind(), Kind::kContextName);
  EXPECT_EQ(sampling.range().start.column, 65U);
  EXPECT_EQ(sampling.parent().name(), "interpolate");
}

TEST(View, ShowsStatements) {
  const Tree tree = TreeOf(R"(fn g() {}
    fn f() { var i = 0;
      for (var k = 0; k < 2; k++) { continue; }
      while i > 9 { i--; break; }
      loop { i <<= 1; /* continuing */ continuing { _ = i; break if ((i > 3)); } }
      @diagnostic(off, a.b) if i == 1 { g(); } else if i == 2 { discard; } else { return; }
      switch i @diagnostic(off, c.d) { case 1, default: { const_assert true; } }
    })");
  const Node header = Find(tree, Kind::kFor);
  EXPECT_EQ(ChildTexts(header), "var k = 0|k < 2|k++|{ continue; }");
  EXPECT_THAT(ChildRoles(header),
              ElementsAre(Role::kInitializer, Role::kCondition, Role::kUpdate, Role::kBody));
  EXPECT_TRUE(header.child(Role::kInitializer).is_statement());
  EXPECT_FALSE(Find(tree, "0").is_statement());
  EXPECT_EQ(Find(tree, Kind::kWhile).text(), "while i > 9 { i--; break; }");
  EXPECT_EQ(Find(tree, Kind::kIncrement).op(), "++");
  EXPECT_EQ(Find(tree, Kind::kDecrement).op(), "--");
  EXPECT_EQ(Find(tree, Kind::kAssignment).op(), "<<=");
  EXPECT_EQ(Find(tree, Kind::kAssignment).name(), "");
  EXPECT_EQ(Find(tree, "_ = i").op(), "=");
  EXPECT_FALSE(Find(tree, "_ = i").child(Role::kTarget));
  EXPECT_EQ(ChildTexts(Find(tree, Kind::kLoop).child(Role::kBody)),
            "i <<= 1|continuing { _ = i; break if ((i > 3)); }");
  EXPECT_EQ(Find(tree, Kind::kBreakIf).text(), "break if ((i > 3))");
  EXPECT_EQ(ChildTexts(Find(tree, Kind::kIf)),
            "@diagnostic(off, a.b)|i == 1|{ g(); }|if i == 2 { discard; } else { return; }");
  EXPECT_EQ(ChildTexts(Find(tree, Kind::kAttribute)), "off|a|b");
  EXPECT_THAT(ChildRoles(Find(tree, Kind::kSwitch)),
              ElementsAre(Role::kCondition, Role::kBodyAttribute, Role::kClause));
  EXPECT_TRUE(Find(tree, Kind::kSwitch).text().ends_with("; } }"));
  EXPECT_EQ(ChildTexts(Find(tree, Kind::kClause)), "1|default|{ const_assert true; }");
  EXPECT_EQ(Find(tree, Kind::kCallStatement).child(Role::kValue).kind(), Kind::kCall);
}

TEST(View, HidesWhatNobodyWrote) {
  const Tree tree = TreeOf(R"(struct S { v: vec3f }
    fn f(p: ptr<function, S>) { var x = 1.5; x = -p.v.y * (2 + 3); let q = &(*p).v; })");
  const Node assignment = Find(tree, Kind::kAssignment);
  std::vector<std::string_view> texts;
  for (const Node node : assignment.descendants()) texts.push_back(node.text());
  EXPECT_THAT(texts, ElementsAre("x", "-p.v.y * (2 + 3)", "-p.v.y", "p.v.y", "p.v", "p", "2 + 3",
                                 "2", "3"));
  EXPECT_TRUE(assignment.child(Role::kTarget).is_reference());

  const Node loaded = Find(tree, "p.v.y");
  EXPECT_EQ(loaded.kind(), Kind::kSwizzle);
  EXPECT_FALSE(loaded.is_reference());
  EXPECT_EQ(loaded.address_space(), "function");
  EXPECT_TRUE(Find(tree, "p.v").is_reference());
  EXPECT_EQ(Find(tree, "p").type().spelling(), "ptr<function, S, read_write>");
  EXPECT_EQ(Find(tree, "&(*p).v").op(), "&");
  EXPECT_EQ(Find(tree, "*p").op(), "*");

  const Node folded = Find(tree, "2 + 3");
  EXPECT_EQ(folded.op(), "+");
  EXPECT_EQ(folded.type().kind(), TypeKind::kF32);
  EXPECT_EQ(folded.value().AsFloat(), 5.0);
  EXPECT_EQ(Find(tree, "2").value().AsInteger(), 2);
  EXPECT_FALSE(loaded.value());
}

TEST(View, LinksUsesToDeclarations) {
  const Tree tree = TreeOf(R"(
    fn f(x: i32) -> i32 { let y = x; { let x = later(S(x).m); return abs(x + c); } }
    fn later(v: i32) -> i32 { return i32(frexp(1.0).exp); }
    struct S { m: i32 }
    const c = 1;)");
  const Node parameter = Find(tree, Kind::kParameter);
  EXPECT_EQ(Find(tree, "x", 0).declaration(), parameter);
  EXPECT_EQ(Find(tree, "x", 1).declaration(), parameter);
  EXPECT_EQ(Find(tree, "x", 2).declaration(), Find(tree, Kind::kLet, 1));
  EXPECT_EQ(Find(tree, "later").declaration(), Find(tree, Kind::kFunction, 1));
  EXPECT_EQ(Find(tree, "S").declaration(), Find(tree, Kind::kStruct));
  EXPECT_EQ(Find(tree, "S(x).m").declaration(), Find(tree, Kind::kMember));
  EXPECT_EQ(Find(tree, "c").declaration(), Find(tree, Kind::kConst));
  EXPECT_FALSE(Find(tree, "abs").declaration());
  EXPECT_FALSE(Find(tree, "frexp(1.0).exp").declaration());
  EXPECT_FALSE(Find(tree, "frexp(1.0)").type().declaration());
}

TEST(View, DescribesTypes) {
  const Tree tree = TreeOf(R"(enable f16;
    alias M = mat2x3h;
    alias R = array<atomic<i32>>;
    alias P = ptr<storage, R, read_write>;
    alias T = texture_storage_2d<r32uint, write>;
    alias C = sampler_comparison;
    alias B = buffer<16>;
    const a = 1.5;)");
  const auto type = [&](int which) { return Find(tree, Kind::kAlias, which).type(); };
  EXPECT_EQ(type(0).kind(), TypeKind::kMatrix);
  EXPECT_EQ(type(0).count(), 2U);
  EXPECT_EQ(type(0).size(), 16U);
  EXPECT_EQ(type(0).alignment(), 8U);
  EXPECT_EQ(type(0).element().kind(), TypeKind::kVector);
  EXPECT_EQ(type(0).element().count(), 3U);
  EXPECT_EQ(type(0).element().element().kind(), TypeKind::kF16);
  EXPECT_FALSE(type(0).element().element().element());
  EXPECT_EQ(type(1).kind(), TypeKind::kArray);
  EXPECT_EQ(type(1).count(), 0U);
  EXPECT_EQ(type(1).size(), 0U);
  EXPECT_EQ(type(1).element().kind(), TypeKind::kAtomic);
  EXPECT_EQ(type(1).element().element().kind(), TypeKind::kI32);
  EXPECT_EQ(type(2).kind(), TypeKind::kPointer);
  EXPECT_EQ(type(2).element(), type(1));
  EXPECT_EQ(type(2).address_space(), "storage");
  EXPECT_EQ(type(3).kind(), TypeKind::kTexture);
  EXPECT_EQ(type(3).access_mode(), "write");
  EXPECT_EQ(type(4).kind(), TypeKind::kSampler);
  EXPECT_EQ(type(4).size(), 0U);
  EXPECT_EQ(type(5).kind(), TypeKind::kBuffer);
  EXPECT_EQ(type(5).size(), 16U);
  EXPECT_EQ(Find(tree, Kind::kConst).type().kind(), TypeKind::kAbstractFloat);
}

TEST(View, GivesTheValuesOfComposites) {
  const Tree tree = TreeOf(R"(struct S { on: bool, m: mat2x3f, zeros: array<vec2u, 900> }
    const s = S(true, mat2x3(1, 2, 3, 4, 5, 6), array<vec2u, 900>());
    const big = 4294967295u;
    const skipped = false && 7 / 0 == 1;)");
  const Value value = Find(tree, Kind::kConst).value();
  EXPECT_EQ(value.type().count(), 3U);
  EXPECT_EQ(value[0].AsBool(), true);
  EXPECT_EQ(value[1][1][2].AsFloat(), 6.0);
  EXPECT_EQ(value[2][899][1].AsInteger(), 0);
  EXPECT_FALSE(value[3]);
  EXPECT_FALSE(value[0][0]);
  EXPECT_FALSE(value[1].AsFloat());
  EXPECT_FALSE(value[0].AsInteger());
  EXPECT_EQ(Find(tree, Kind::kConst, 1).value().AsInteger(), 4294967295);
  EXPECT_EQ(Find(tree, Kind::kConst, 2).value().AsBool(), false);
  EXPECT_FALSE(Find(tree, "7 / 0").value());
}

TEST(View, NullHandlesAnswerEverything) {
  const Node none;
  EXPECT_EQ(none.kind(), Kind::kNone);
  EXPECT_FALSE(none.parent().child(Role::kBody).declaration().type().element().declaration());
  EXPECT_FALSE(none.is_declaration() || none.is_statement() || none.is_expression() ||
               none.is_reference());
  EXPECT_TRUE(none.children().empty() && none.descendants().empty() && none.tokens().empty());
  for (const std::string_view text :
       {none.name(), none.op(), none.text(), none.file(), none.address_space(), none.access_mode(),
        Token().text(), Token().file(), Type().address_space()}) {
    EXPECT_EQ(text, "");
  }
  EXPECT_EQ(none.range().start.line + none.name_range().start.line + Token().range().end.line, 0U);
  EXPECT_EQ(Type().kind(), TypeKind::kNone);
  EXPECT_EQ(Type().spelling(), "");
  EXPECT_EQ(Type().count() + Type().size() + Type().alignment(), 0U);
  EXPECT_FALSE(none.value()[0].AsBool() || Value().AsInteger() || Value().AsFloat());
}

TEST(View, CountsLinesAndColumnsAsDiagnosticsDo) {
  for (size_t padding = 0; padding < 70; ++padding) {
    const std::string source = std::string(padding, ' ') + "// \u2028/* \U0001F600 */\r\n\r\n" +
                               "/* \U0001F600 */ const \u00E9 = unknown;";
    const Program program = Program::Parse(source);
    ASSERT_EQ(program.diagnostics().size(), 1U);
    const Position expected = program.diagnostics()[0].range.start;
    const Tree tree(program);
    const Position found = Find(tree, "unknown").range().start;
    EXPECT_EQ(found.line, 4U);
    EXPECT_EQ(std::vector({found.column, found.offset, found.utf16_column, found.utf16_offset}),
              std::vector({expected.column, expected.offset, expected.utf16_column,
                           expected.utf16_offset}));
  }
}

TEST(View, FindsNodesByFileAndOffset) {
  const SourceFile files[] = {{"a.wgsl", "const a = b * (1 + 2);"}, {"b.wgsl", "\n const b = 3;"}};
  const Tree tree(Program::ParseFiles(files));
  EXPECT_EQ(tree.NodeAt(6).kind(), Kind::kConst);
  EXPECT_EQ(tree.NodeAt(12).text(), "b * (1 + 2)");
  EXPECT_EQ(tree.NodeAt(15).text(), "1");
  EXPECT_EQ(tree.NodeAt(20).text(), "b * (1 + 2)");
  const Node other = tree.NodeAt(10).declaration();
  EXPECT_EQ(other, tree.NodeAt(2, 1));
  EXPECT_EQ(other.file(), "b.wgsl");
  EXPECT_EQ(other.range().start.line, 2U);
  EXPECT_EQ(other.range().start.offset, 2U);
  EXPECT_FALSE(tree.NodeAt(0, 1) || tree.NodeAt(24) || tree.NodeAt(0, 2));
}

TEST(View, ShowsTokensAndCommentsOnRequest) {
  constexpr std::string_view kSource = "// One.\nconst a: vec2<u32> = vec2(/* x */ 1);";
  EXPECT_TRUE(TreeOf(kSource).root().tokens().empty());
  const Tree tree = TreeOf(kSource, {.keep_syntax = true});
  const std::span<const Token> all = tree.root().tokens();
  ASSERT_EQ(all.size(), 15U);
  EXPECT_EQ(all[0].text(), "// One.");
  EXPECT_EQ(all[1].kind(), TokenKind::kKeyword);
  EXPECT_EQ(all[5].kind(), TokenKind::kTemplateBracket);
  EXPECT_EQ(all[5].range().start.column, 14U);
  std::vector<TokenKind> kinds;
  for (const Token token : Find(tree, Kind::kCall).tokens()) kinds.push_back(token.kind());
  EXPECT_THAT(kinds,
              ElementsAre(TokenKind::kIdentifier, TokenKind::kPunctuation, TokenKind::kComment,
                          TokenKind::kLiteral, TokenKind::kPunctuation));
}

TEST(View, ShowsBrokenCodeUnderErrorNodes) {
  constexpr std::string_view kSource = R"(struct S { m: f32 }
    fn f(s: S) {
      let a = s.;
      s.m;
      let b = 2;
    }
    const c = max(1, ;)";
  const Tree tree(Program::Parse(kSource, {.keep_syntax = true}));
  ASSERT_TRUE(tree.ok());
  const Node broken = Find(tree, Kind::kError).child(Role::kPart);
  EXPECT_EQ(broken.name(), "a");
  EXPECT_TRUE(broken.is_statement());
  EXPECT_EQ(broken.child(Role::kInitializer).child(Role::kObject).declaration().name(), "s");
  EXPECT_EQ(ChildTexts(Find(tree, Kind::kError, 1)), "s.m");
  EXPECT_EQ(Find(tree, "let b = 2").type().kind(), TypeKind::kI32);
  EXPECT_EQ(ChildTexts(Find(tree, Kind::kError, 2).child(Role::kPart).child(Role::kInitializer)),
            "max|1");

  const Tree without(Program::Parse(kSource));
  EXPECT_EQ(ChildTexts(Find(without, Kind::kCompound)), "let b = 2");
}

TEST(View, KeepsToTheMemoryBudget) {
  std::string source = "fn f() { var x = 0;";
  for (int i = 0; i < 4000; ++i) source += "x++;";
  const Program program = Program::Parse(source + "}", {.memory_budget = 1 << 20});
  ASSERT_TRUE(program.ok());
  const Tree tree(program);
  ASSERT_FALSE(tree.ok());
  EXPECT_EQ(tree.diagnostics()[0].code, "memory-budget");
  EXPECT_FALSE(tree.root() || tree.NodeAt(0));
  EXPECT_EQ(Rewrite(tree).Apply().diagnostics()[0].code, "memory-budget");
}

}  // namespace
}  // namespace umber::syntax

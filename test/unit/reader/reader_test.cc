// SPDX-License-Identifier: Apache-2.0
//
// Several files, kept syntax, broken code and fragments.
#include "src/reader/reader.h"

#include <cstddef>
#include <cstdint>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "src/ast/parts.h"
#include "src/reader/text.h"
#include "src/resolver/resolve.h"
#include "src/syntax/fragments.h"
#include "test/harness/system.h"
#include "test/support/paths.h"

namespace umber::reader {
namespace {

// The whole of a parsed statement, from its attributes to its last brace. It leaves out any `;`.
Span WholeSpanOf(const ast::Statement& statement) {
  const auto from = [&](ast::Attributes attributes, Span last) -> Span {
    return {attributes.empty() ? statement.span.begin : attributes[0].span.begin, last.end};
  };
  if (const auto* block = statement.If<ast::Block>()) return from(block->attributes, block->span);
  if (const auto* loop = statement.If<ast::Loop>()) return from(loop->attributes, loop->body->span);
  if (const auto* choice = statement.If<ast::Switch>())
    return from(choice->attributes, choice->body_span);
  const auto* branch = statement.If<ast::IfElse>();
  if (branch == nullptr) return statement.span;
  return from(branch->attributes,
              branch->otherwise != nullptr ? WholeSpanOf(*branch->otherwise) : branch->body->span);
}

using testing::ElementsAre;
using testing::IsEmpty;

struct Tree {
  Tree() { module.allowed = ExtensionSet::All(); }
  Tree(const std::vector<SourceFile>& files, ReadOptions options) : Tree() {
    Run([&] {
      if (const auto omissions = Read(files, options, module, arena, diagnostics)) {
        resolver::Resolve(module, *omissions, arena, diagnostics);
      }
    });
  }
  explicit Tree(std::string_view text) : Tree({{"", text}}, {.keep_syntax = true}) {}

  template <typename Work>
  void Run(Work work) {
    diagnostics.AddFailure(arena.Run(work), arena);
  }
  // Each as "file:line:column code".
  std::vector<std::string> Reports() const {
    std::vector<std::string> reports;
    for (const Diagnostic& each : diagnostics.Finish(module.sources)) {
      reports.push_back(absl::StrCat(each.file, ":", each.range.start.line, ":",
                                     each.range.start.column, " ", std::string(each.code)));
    }
    return reports;
  }
  std::string_view Text(Span span) const { return module.sources.TextOf(span); }
  const ast::Function& LastFunction() const {
    return module.declarations.back()->As<ast::Function>();
  }

  Arena arena;
  Diagnostics diagnostics;
  ast::Module module{arena};
};

TEST(Files, ShareOneScopeAndTheirDirectives) {
  const Tree tree({{"a", "fn f() -> f16 { return g() * 2h; } // no line break"},
                   {"empty", ""},
                   {"b", "enable f16;\nfn g() -> f16 { return 1; }"}},
                  {});
  EXPECT_THAT(tree.Reports(), IsEmpty());
  ASSERT_EQ(tree.module.declarations.size(), 2U);
  EXPECT_EQ(tree.Text(tree.LastFunction().whole), "fn g() -> f16 { return 1; }");
  EXPECT_THAT(tree.module.tokens.list(), IsEmpty());
  EXPECT_THAT(Tree({}, {}).Reports(), IsEmpty());
}

TEST(Files, EachEndWhatTheyBegan) {
  const auto reports = [](std::string_view a, std::string_view b) {
    return Tree({{"a", a}, {"b", b}}, {}).Reports();
  };
  EXPECT_THAT(reports("fn f() {", "const c = d;"),
              ElementsAre("a:1:8 unclosed-brace", "b:1:11 unknown-name"));
  EXPECT_THAT(reports("/* open", "const c = ;"),
              ElementsAre("a:1:1 unterminated-comment", "b:1:11 syntax"));
  EXPECT_THAT(reports("const c = 1", "2;"), ElementsAre("a:1:12 syntax", "b:1:1 syntax"));
  EXPECT_THAT(reports("const c = 1;", "\nconst c = 1;"), ElementsAre("b:2:7 redeclaration"));
  EXPECT_THAT(reports("\xEF\xBB\xBF", "\n// \xE9"),
              ElementsAre("a:1:1 byte-order-mark", "b:2:4 encoding"));
  EXPECT_THAT(reports("diagnostic(off, a.b);", "diagnostic(info, a.b);"),
              ElementsAre("b:1:12 conflicting-filters"));
}

TEST(KeptSyntax, HasEachKindOfToken) {
  const Tree tree("var<private> a/* /* */ */=1<2;// end\n#if\n`");
  std::string kinds;
  for (const ast::SourceToken& token : tree.module.tokens) {
    kinds += "IKLPTCX"[static_cast<size_t>(token.kind)];
  }
  EXPECT_EQ(kinds, "KTITICPLPLPCXX");
}

TEST(KeptSyntax, HasWholeSpans) {
  const Tree tree(R"(enable f16, subgroups;
    @id(1) override o = 1;
    struct S { @size(8) m: i32, }
    @fragment fn f(@location(0) p: f32) {
      @diagnostic(off, a.b) if p > 0 {} else if p < 0 {} else { }
      switch 1 { default {} }
      loop { continuing { break if true; } }
    })");
  ASSERT_THAT(tree.Reports(), IsEmpty());
  const auto declarations = tree.module.declarations;
  EXPECT_EQ(tree.Text(tree.module.directives[0].span), "enable f16, subgroups;");
  EXPECT_EQ(tree.Text(declarations[0]->whole), "@id(1) override o = 1;");
  EXPECT_EQ(tree.Text(declarations[1]->As<ast::StructDeclaration>().members[0].whole),
            "@size(8) m: i32");
  EXPECT_EQ(tree.Text(tree.LastFunction().parameters[0]->whole), "@location(0) p: f32");
  std::vector<std::string_view> statements;
  for (const ast::Statement* statement : tree.LastFunction().body->statements) {
    statements.push_back(tree.Text(WholeSpanOf(*statement)));
  }
  EXPECT_THAT(statements,
              ElementsAre("@diagnostic(off, a.b) if p > 0 {} else if p < 0 {} else { }",
                          "switch 1 { default {} }", "loop { continuing { break if true; } }"));
}

TEST(BrokenCode, KeepsTheObjectOfAnUnfinishedMember) {
  for (const char* end : {"", "}", "; }", "; } } }"}) {
    const Tree tree(absl::StrCat("fn f(a: vec3f) { a.", end));
    EXPECT_THAT(tree.Reports(), testing::Each(testing::EndsWith(" syntax"))) << end;
    const ast::Statement& statement = *tree.LastFunction().body->statements[0];
    EXPECT_TRUE(statement.broken);
    const auto* member = statement.As<ast::Assign>().value->If<ast::Member>();
    ASSERT_NE(member, nullptr);
    EXPECT_EQ(tree.Text(member->span), "a.");
    EXPECT_EQ(member->symbol, ast::Symbol::kNone);
    EXPECT_EQ(member->object->type, Shaped(ast::TypeKind::kF32, 3));
  }
}

TEST(BrokenCode, KeepsTheCalleeAndArgumentsOfAnUnfinishedCall) {
  const Tree tree("fn g(a: u32, b: u32) {} fn f(x: u32) { g(x, ");
  EXPECT_THAT(tree.Reports(), ElementsAre(":1:45 syntax"));
  EXPECT_TRUE(tree.LastFunction().broken);
  const auto& call =
      tree.LastFunction().body->statements[0]->As<ast::Evaluate>().call->As<ast::Call>();
  EXPECT_EQ(call.callee->declaration, tree.module.declarations[0]);
  ASSERT_EQ(call.arguments.size(), 2U);
  EXPECT_EQ(call.arguments[0]->type, ast::kU32Type);
}

TEST(BrokenCode, HidesNoOtherErrorAndAddsNone) {
  const std::string_view text = R"(fn f(x: f16 {}
    fn f() { let a = missing + f16(1) 2; _ = a.b;
      _ = missing;
      _ = f16(); })";
  EXPECT_THAT(Tree(text).Reports(),
              ElementsAre(":1:13 syntax", ":2:39 syntax", ":3:11 unknown-name",
                          ":4:11 extension-not-enabled"));
}

void ExpectWithin(const ast::Expression* part, Span outer) {
  part = AsWritten(part);
  ASSERT_TRUE(outer.begin <= part->span.begin && part->span.begin <= part->span.end &&
              part->span.end <= outer.end);
  ForEachChild(*part, [&](const ast::Expression* child) { ExpectWithin(child, part->span); });
}

void ExpectWithin(const ast::Statement* part, Span outer) {
  const Span span = WholeSpanOf(*part);
  ASSERT_TRUE(outer.begin <= span.begin && span.begin <= span.end && span.end <= outer.end);
  ForEachPart(*part, [&](const auto* inner) { ExpectWithin(inner, span); });
}

// The tokens and blankspace give back the text, nodes nest, and no error is lost.
void ExpectSoundTree(std::string_view text) {
  const Tree tree(text);
  uint32_t at = 0;
  const auto skip_to = [&](size_t next) {
    while (at < next && absl::ascii_isspace(static_cast<unsigned char>(text[at]))) ++at;
    return at == next;
  };
  for (const ast::SourceToken& token : tree.module.tokens) {
    ASSERT_TRUE(skip_to(token.span.begin) && token.span.end > at);
    at = token.span.end;
  }
  ASSERT_TRUE(skip_to(text.size()));
  for (const ast::Declaration* declaration : tree.module.declarations) {
    if (declaration->kind != ast::DeclarationKind::kFunction) continue;
    ExpectWithin(declaration->As<ast::Function>().body, declaration->whole);
  }
  ASSERT_EQ(tree.Reports(), Tree({{"", text}}, {}).Reports());
}

std::vector<std::string> SampleShaders() {
  std::vector<std::string> texts;
  for (const char* name : {"blur", "lighting", "matmul", "reduce"}) {
    texts.push_back(
        test::ReadFile(test::ProjectPath(absl::StrCat("samples/shaders/", name, ".wgsl"))).value());
  }
  // What those do not use.
  texts.emplace_back(R"(enable f16; diagnostic(off, a.b); alias A = array<f16, 2>;
    const_assert 1 < 2; @id(0) override n: u32 = 1; var<workgroup> w: array<atomic<u32>, n>;
    struct S { @location(0) @interpolate(flat, either) @align(4) @size(4) m: u32 }
    @must_use fn g(p: ptr<function, A>) -> f16 { return -p[0] + (*p)[1]; }
    @compute @workgroup_size(1, n) fn f() { var a = A(); const c = 1h;
      @diagnostic(off, derivative_uniformity) switch n { case 1, default: { a[0] += c; } case 2 {} }
      loop { if n > 1 { continue; } else if !true { break; } else { _ = g(&a); }
        continuing { const_assert true; atomicAdd(&w[0], 1); break if n == 0; } }
      while false { return; } })");
  return texts;
}

TEST(BrokenCode, EveryPrefixOfTheSamplesIsASoundTree) {
  for (const std::string& text : SampleShaders()) {
    ASSERT_GT(text.size(), 100U);
    ASSERT_THAT(Tree(text).Reports(), IsEmpty());
    for (size_t size = 0; size < text.size(); ++size) {
      const std::string_view prefix = std::string_view(text).substr(0, size);
      ASSERT_NO_FATAL_FAILURE(ExpectSoundTree(prefix)) << prefix;
    }
  }
}

TEST(BrokenCode, RandomEditsOfTheSamplesAreSoundTrees) {
  std::mt19937 random(1);
  for (const std::string& text : SampleShaders()) {
    const Tree original(text);
    const auto any_token = [&] {
      return original.module.tokens[random() % original.module.tokens.size()].span;
    };
    for (int round = 0; round < 400; ++round) {
      const Span span = any_token();
      const std::string edited = std::string(text).replace(
          span.begin, round % 3 == 0 ? 0 : span.end - span.begin,
          round % 3 == 1 ? "" : absl::StrCat(" ", std::string(original.Text(any_token())), " "));
      ASSERT_NO_FATAL_FAILURE(ExpectSoundTree(edited)) << edited;
    }
  }
}

// Reads a function from fragments. In them, `$N` is `parts[N]`, which is read in its turn.
struct Pieces : Tree {
  void With(std::string_view text, absl::FunctionRef<void(const Fragment&)> read) {
    const auto expression = [&](const Placeholder& placeholder) {
      ast::Expression* node = nullptr;
      if (placeholder.number >= parts.size()) {
        diagnostics.Error(placeholder.span, "unknown-name", "there is no such part");
      } else {
        With(parts[placeholder.number],
             [&](const Fragment& part) { node = ReadExpression(part, builder); });
      }
      return node;
    };
    const auto statements = [&](const Placeholder& placeholder,
                                Vector<const ast::Statement*>& out) {
      With(parts[placeholder.number],
           [&](const Fragment& part) { ReadStatements(part, builder, out); });
    };
    read({*LoadFile({"", text}, kNowhere, module.sources, arena, diagnostics), expression,
          statements});
  }
  void Declare(std::string_view text) {
    With(text, [&](const Fragment& fragment) { ReadDeclarations(fragment, builder); });
  }
  std::vector<std::string> Check() {
    builder.Finish();
    if (!diagnostics.has_errors()) resolver::Resolve(module, {}, arena, diagnostics);
    return Reports();
  }

  std::vector<std::string_view> parts;
  ast::Builder builder{module, 0, arena, diagnostics};
};

TEST(Fragments, TakePlaceholdersAsOperandsTypesCalleesTargetsAndStatements) {
  Pieces pieces;
  pieces.parts = {"1 + 2", "vec2<$2>", "f16", "var v: $1; let b = true;", "v", "b || $6", "false"};
  pieces.Declare(R"(enable f16; const_assert $0 * 3 == 9;
                    fn f() { $3 $4 = $1(1); $4.x += 1; { $3; } _ = $5 && $5; })");
  ASSERT_THAT(pieces.Check(), IsEmpty());
  EXPECT_EQ(pieces.LastFunction().body->statements.size(), 6U);
  EXPECT_EQ(pieces.LastFunction().local_count, 4U);
}

TEST(Fragments, MayBeListsOfAttributesParametersOrMembers) {
  Pieces pieces;
  Vector<ast::Attribute> attributes(pieces.arena);
  Vector<ast::Variable*> parameters(pieces.arena);
  Vector<ast::MemberDeclaration> members(pieces.arena);
  pieces.With("@compute @workgroup_size(1)",
              [&](const Fragment& text) { ReadAttributes(text, pieces.builder, attributes); });
  pieces.With("a: i32, @location(0) b: f32,",
              [&](const Fragment& text) { ReadParameters(text, pieces.builder, parameters); });
  pieces.With("m: i32, n: f32",
              [&](const Fragment& text) { ReadMembers(text, pieces.builder, members); });
  ASSERT_THAT(pieces.Reports(), IsEmpty());
  EXPECT_EQ(attributes.back().kind, ast::AttributeKind::kWorkgroupSize);
  EXPECT_EQ(parameters.back()->name, "b");
  EXPECT_EQ(members.back().name, "n");
}

TEST(Fragments, MustBeWhollyOfTheirKind) {
  const auto check = [](std::string_view text, std::string_view part) {
    Pieces pieces;
    pieces.parts = {part};
    pieces.Declare(text);
    return pieces.Check();
  };
  EXPECT_THAT(check("const c = $0;", "1;"), ElementsAre(":1:2 syntax"));
  EXPECT_THAT(check("const c = $0;", ""), ElementsAre(":1:1 syntax"));
  EXPECT_THAT(check("fn f() { $0 }", "return; }"), ElementsAre(":1:9 syntax"));
  EXPECT_THAT(check("const c = $99999999999;", ""), ElementsAre(":1:11 unknown-name"));
  EXPECT_THAT(Tree("const c = $0;").Reports(), ElementsAre(":1:11 invalid-character"));
}

}  // namespace
}  // namespace umber::reader

// SPDX-License-Identifier: Apache-2.0
//
// The copier's hooks, and what keeps a name's meaning.
#include "src/copy/copier.h"

#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <vector>

#include "test/unit/copy/trees.h"

namespace umber::copy {
namespace {

using test::Tree;

// Leaves out each statement that spells `omit` first, and copies twice each that spells `twice`.
class StatementEditor final : public Copier {
 public:
  using Copier::Copier;

  void CopyStatement(const ast::Statement& statement) override {
    const ast::Expression* first = nullptr;
    if (const auto* assign = statement.If<ast::Assign>()) first = assign->target;
    if (const auto* branch = statement.If<ast::IfElse>()) first = branch->condition;
    if (const auto* declare = statement.If<ast::Declare>()) first = declare->variable->initializer;
    const std::string_view text = first != nullptr ? from_.sources.TextOf(first->span) : "";
    if (text != "omit") Copier::CopyStatement(statement);
    if (text == "twice") Copier::CopyStatement(statement);
  }
};

// Starts each inner block with `let x = 0;`.
class LocalAdder final : public Copier {
 public:
  using Copier::Copier;

  void CopyContents(const ast::Block& block) override {
    if (blocks_++ != 0) {
      const Span brace = {block.span.begin, block.span.begin + 1};
      auto* x =
          to_.NewDeclaration<ast::Variable>(ast::DeclarationKind::kLet, to_.Intern("x"), brace);
      x->initializer = to_.NewLiteral(brace, ast::Splat(arena_, ast::kAbstractIntType, {}));
      statements_.Push(to_.NewDeclare(brace, *x));
    }
    Copier::CopyContents(block);
  }

 private:
  int blocks_ = 0;
};

// Calls `from` by the name `to` at module scope.
class Renamer final : public Copier {
 public:
  Renamer(const ast::Module& module, ast::Builder& builder, std::string_view from,
          std::string_view to, uint32_t offset = 0)
      : Copier(module, builder, offset), old_name_(from), new_name_(to) {}

  std::string_view ModuleName(ast::Symbol symbol) override {
    const std::string_view name = Copier::ModuleName(symbol);
    return name == old_name_ ? new_name_ : name;
  }

 private:
  std::string_view old_name_;
  std::string_view new_name_;
};

struct Edited {
  std::string text;
  std::vector<Diagnostic> diagnostics;
};

template <typename Editor, typename... Arguments>
Edited Edit(std::string_view source, Arguments... arguments) {
  const Tree original(source);
  Tree copy;
  copy.module.sources = original.module.sources;
  copy.Build([&](ast::Builder& to) { Editor(original.module, to, arguments...).CopyModule(); });
  return {copy.Print(), copy.Resolve()};
}

// The body of a function in which `omit` and `twice` are declared, after `StatementEditor`.
std::string EditBody(const std::string& body) {
  const std::string start = "var<private>omit:bool;var<private>twice:bool;fn f(){";
  const Edited edited = Edit<StatementEditor>(start + body + "}");
  EXPECT_TRUE(edited.diagnostics.empty()) << edited.text;
  return edited.text.substr(start.size(), edited.text.size() - start.size() - 1);
}

TEST(Copier, SkipsAndAddsStatements) {
  EXPECT_EQ(EditBody("omit = true; twice = false;"), "twice=false;twice=false;");
  EXPECT_EQ(EditBody("for (omit = true; twice; omit = false) {}"), "for(;twice;){}");
}

TEST(Copier, MakesRoomWhereOnlyOneStatementFits) {
  EXPECT_EQ(EditBody("if true {} else if omit {}"), "if true{}");
  EXPECT_EQ(EditBody("if true {} else if twice {}"), "if true{}else{if twice{}if twice{}}");
  EXPECT_EQ(EditBody("for (twice = true;;) { break; }"), "{twice=true;twice=true;loop{{break;}}}");
  // The update must go on seeing the outer `i`.
  EXPECT_EQ(EditBody("for (var i = 0; i < 2; twice = i > 0) { let i = 1; }"),
            "{var i=0;loop{if!(i<2){break;}{let i=1;}continuing{twice=i>0;twice=i>0;}}}");
}

TEST(Copier, UsesOfASkippedLocalFindTheNextDeclaration) {
  EXPECT_EQ(EditBody("let a = 1; { let a = omit; _ = a + 1; }"), "let a=1;{_=a+1;}");
  EXPECT_EQ(EditBody("let twice = omit; _ = twice;"), "_=twice;");
}

TEST(Copier, ReportsANewLocalThatHidesAnOldName) {
  for (const char* source :
       {"fn f(x: i32) {\n{\n_ = x; } }", "const x = 1; fn f() {\n{\n_ = x; } }"}) {
    const Edited edited = Edit<LocalAdder>(source);
    ASSERT_EQ(edited.diagnostics.size(), 1U);
    EXPECT_EQ(edited.diagnostics[0].code, "name-capture");
    EXPECT_EQ(edited.diagnostics[0].range.start.line, 3U);
    EXPECT_EQ(edited.diagnostics[0].notes.at(0).range.start.line, 2U);
  }
  EXPECT_TRUE(Edit<LocalAdder>("fn f(x: i32) { {} _ = x; }").diagnostics.empty());
}

TEST(Copier, MovesALocalOutOfTheWayOfANewName) {
  const Edited edited = Edit<Renamer>(
      "const a = 1; fn f(b: i32) -> i32 { let b_1 = b; return a + b; } fn g(b: i32) {}", "a", "b");
  EXPECT_EQ(edited.text, "const b=1;fn f(b_2:i32)->i32{let b_1=b_2;return b+b_2;}fn g(b:i32){}");
  EXPECT_TRUE(edited.diagnostics.empty());
}

TEST(Copier, JoinsFilesThatWereParsedApart) {
  const std::string_view first = "enable f16; const k = 1h; fn f() { _ = k; }";
  const std::string_view second = "const k = 0;\nfn g(n: i32) { f(); _ = n / k; }";
  const Tree one(first);
  const Tree two(second);
  Tree linked;
  linked.Build([&](ast::Builder& to) {
    const uint32_t one_offset = linked.module.sources.Add("one.wgsl", first).begin;
    const uint32_t two_offset = linked.module.sources.Add("two.wgsl", second).begin;
    Renamer(one.module, to, "k", "one_k", one_offset).CopyModule();
    Renamer(two.module, to, "k", "two_k", two_offset).CopyModule();
  });
  EXPECT_EQ(linked.Print(),
            "enable f16;const one_k=1h;fn f(){_=one_k;}const two_k=0;fn g(n:i32){f();_=n/two_k;}");
  const std::vector<Diagnostic> diagnostics = linked.Resolve();
  ASSERT_EQ(diagnostics.size(), 1U);
  EXPECT_EQ(diagnostics[0].file, "two.wgsl");
  EXPECT_EQ(diagnostics[0].range.start.line, 2U);
}

}  // namespace
}  // namespace umber::copy

// SPDX-License-Identifier: Apache-2.0
//
// Trees that no text gave: they have no source, and no node has a place.
#include "src/ast/builder.h"

#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "src/base/limits.h"
#include "src/resolver/resolve.h"

namespace umber::ast {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

// Builds `fn f() { ... }`.
class Workbench {
 public:
  using Body = std::function<const Block*(Workbench&)>;

  // The codes of the diagnostics.
  std::vector<std::string> Check(const Body& body) {
    module.allowed = ExtensionSet::All();
    const Failure failure = arena.Run([&] {
      auto* f = b.NewDeclaration<Function>(DeclarationKind::kFunction, b.Intern("f"), kNowhere);
      const size_t scope = b.OpenFunction(*f, {});
      b.CloseFunction(*f, scope, body(*this));
      b.Add(*f);
      b.Finish();
      resolver::Resolve(module, {}, arena, diagnostics);
    });
    diagnostics.AddFailure(failure, arena);
    std::vector<std::string> codes;
    for (const Diagnostic& each : diagnostics.Finish(module.sources)) codes.emplace_back(each.code);
    return codes;
  }

  Identifier* Name(std::string_view text) { return b.NewName(kNowhere, b.Intern(text)); }
  Expression* One(const Type* type = kAbstractIntType) {
    return b.NewLiteral(kNowhere, Splat(arena, type, Lane::Int(1)));
  }
  Expression* True() { return b.NewLiteral(kNowhere, Splat(arena, kBoolType, Lane::Bool(true))); }
  Expression* CallOf(std::string_view name, const Expression* argument) {
    return b.NewCall(kNowhere, Name(name), arena.Copy(Expressions(&argument, 1)));
  }
  Statement* Var(std::string_view name, const Expression* initializer) {
    auto* variable = b.NewDeclaration<Variable>(DeclarationKind::kVar, b.Intern(name), kNowhere);
    variable->initializer = initializer;
    return b.NewDeclare(kNowhere, *variable);
  }
  Statement* Use(const Expression* value) {
    return b.NewAssign(kNowhere, nullptr, Op::kStore, value);
  }
  Block* Braces(std::initializer_list<const Statement*> statements) {
    return b.NewBlock(kNowhere, arena.Copy(Statements(statements)));
  }

  Arena arena;
  Diagnostics diagnostics;
  Module module{arena};
  Builder b{module, 0, arena, diagnostics};
};

TEST(Builder, BindsEachNameToTheInnermostLocal) {
  const auto body = [](Workbench& w) {
    const Statement* outer = w.Var("x", w.One());
    const size_t scope = w.b.OpenScope();
    const Identifier* before = w.Name("x");
    const Statement* inner = w.Var("x", before);
    const Identifier* inside = w.Name("x");
    const Block* block = w.Braces({inner, w.Use(inside)});
    w.b.CloseScope(scope);
    EXPECT_EQ(before->declaration, outer->As<Declare>().variable);
    EXPECT_EQ(inside->declaration, inner->As<Declare>().variable);
    EXPECT_EQ(w.b.FindLocal(before->symbol), before->declaration);
    return w.Braces({outer, block});
  };
  EXPECT_THAT(Workbench().Check(body), IsEmpty());
}

TEST(Builder, KeepsWhatWasWrittenUnderConversionsFoldsAndLoads) {
  Workbench bench;
  const Statement* folded = nullptr;
  const Statement* loaded = nullptr;
  const auto body = [&](Workbench& w) {
    folded = w.Var("x", w.CallOf("sqrt", w.One()));
    loaded = w.Use(w.Name("x"));
    return w.Braces({folded, loaded});
  };
  ASSERT_THAT(bench.Check(body), IsEmpty());
  const Variable* x = folded->As<Declare>().variable;
  ASSERT_NE(ValueOf(x->initializer), nullptr);
  const auto& one = AsWritten(AsWritten(x->initializer)->As<Call>().arguments[0])->As<Literal>();
  EXPECT_TRUE(one.type->IsFloat());
  EXPECT_EQ(one.written_value->type, kAbstractIntType);
  EXPECT_EQ(one.written_value->lanes[0].AsInt(), 1);
  EXPECT_EQ(loaded->As<Assign>().value->op, Op::kLoad);
  EXPECT_EQ(VariableOf(AsWritten(loaded->As<Assign>().value)), x);
}

TEST(Builder, GetsErrorsReportedWithoutText) {
  const auto body = [](Workbench& w) {
    return w.Braces({w.Var("count", w.One(kI32Type)), w.Var("count", w.One(kF16Type)),
                     w.Use(w.Name("cuont")),
                     w.Use(w.b.NewMember(kNowhere, w.CallOf("vec2", w.One()), w.b.Intern("st"))),
                     w.b.NewAssign(kNowhere, w.One(), Op::kStore, w.One())});
  };
  EXPECT_THAT(Workbench().Check(body),
              ElementsAre("redeclaration", "extension-not-enabled", "unknown-name",
                          "invalid-swizzle", "not-assignable"));
}

TEST(Builder, FindsABypassedDeclarationWithoutPlaces) {
  for (const bool is_bypassed : {false, true}) {
    const auto body = [=](Workbench& w) {
      const size_t scope = w.b.OpenScope();
      const Statement* jump = w.b.NewJump(kNowhere, StatementKind::kContinue);
      const Block* inside = is_bypassed ? w.Braces({jump, w.Var("x", w.True())})
                                        : w.Braces({w.Var("x", w.True()), jump});
      const Statement* loop = w.b.NewLoop(kNowhere, LoopForm::kLoop, nullptr, nullptr, inside,
                                          w.Braces({}), w.Name("x"));
      w.b.CloseScope(scope);
      return w.Braces({loop});
    };
    EXPECT_EQ(Workbench().Check(body), is_bypassed
                                           ? std::vector<std::string>{"bypassed-declaration"}
                                           : std::vector<std::string>{});
  }
}

TEST(Builder, RefusesATreeThatIsTooDeepHoweverItIsMade) {
  struct Shape {
    const char* code;
    uint32_t most;
    const Block* (*build)(Workbench&, uint32_t count);
  };
  const Shape shapes[] = {
      {"expression-height", limits::kExpressionHeight - 1,
       [](Workbench& w, uint32_t count) -> const Block* {
         const Expression* value = w.One();
         for (uint32_t i = 0; i < count; ++i) value = w.CallOf("abs", value);
         return w.Braces({w.Use(value)});
       }},
      {"brace-nesting", limits::kBraceNesting - 1,
       [](Workbench& w, uint32_t count) -> const Block* {
         const Block* block = w.Braces({});
         for (uint32_t i = 0; i < count; ++i) {
           block = w.Braces({w.b.NewLoop(kNowhere, LoopForm::kWhile, nullptr, w.True(), block,
                                         nullptr, nullptr)});
         }
         return block;
       }},
      {"statement-depth", limits::kStatementDepth - 1,
       [](Workbench& w, uint32_t count) -> const Block* {
         const Statement* rest = nullptr;
         for (uint32_t i = 0; i < count; ++i) {
           rest = w.b.NewIf(kNowhere, w.True(), w.Braces({}), rest);
         }
         return w.Braces({rest});
       }},
  };
  for (const Shape& shape : shapes) {
    const auto check = [&](uint32_t count) {
      return Workbench().Check([&](Workbench& w) { return shape.build(w, count); });
    };
    EXPECT_THAT(check(shape.most), IsEmpty()) << shape.code;
    EXPECT_THAT(check(shape.most + 1), ElementsAre(shape.code));
    EXPECT_THAT(check(1000000), ElementsAre(shape.code));
  }
}

}  // namespace
}  // namespace umber::ast

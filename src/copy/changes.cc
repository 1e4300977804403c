// SPDX-License-Identifier: Apache-2.0
//
// With the value 4 for `n`, and with the binding (0, 1) moved to (2, 7):
//
//   override n: u32;                              const n = 4u;
//   @group(0) @binding(1) var<uniform> u: i32;    @group(2) @binding(7) var<uniform> u: i32;
//   fn f() -> i32 { return u + (1 << n); }        fn f() -> i32 { return u + (1 << n) * 1i; }
//
// What is added has suffixes and never names a type, since the author may have hidden that name.
#include "src/copy/changes.h"

#include <cstdint>

#include "src/ast/builder.h"
#include "src/base/map.h"
#include "src/copy/copier.h"
#include "src/copy/names.h"

namespace umber::copy {
namespace {

using ast::Lane;
using ast::Op;

// Whether the author wrote a literal, an abstract value, or an array or structure within one. Other
// parts do not count, as they are themselves copied so as to stay concrete.
bool MayBeAbstract(const ast::Expression* expression) {
  while (expression->kind != ast::ExpressionKind::kConstant) {
    if (expression->op != Op::kIndex && expression->op != Op::kMember) return false;
    if (expression->type->HasLanes()) return false;
    expression = expression->op == Op::kIndex ? expression->As<ast::Index>().object
                                              : expression->As<ast::Member>().object;
  }
  expression = ast::AsWritten(expression);
  return expression->kind == ast::ExpressionKind::kConstant ||
         expression->type->Has(ast::kAbstract);
}

// Whether this is concrete only because it is not a const-expression, as are `1 << count` and
// `select(-1, 1, flip)` while they name overrides.
bool IsConcreteByItsStage(const ast::Expression& expression) {
  if (expression.stage != ast::EvaluationStage::kOverride) return false;
  const ast::TypeKind scalar = expression.type->scalar;
  if (scalar != ast::TypeKind::kI32 && scalar != ast::TypeKind::kF32) return false;
  switch (expression.op) {
    case Op::kShiftLeft:
    case Op::kShiftRight: return MayBeAbstract(expression.As<ast::Binary>().left);
    case Op::kIndex: return MayBeAbstract(expression.As<ast::Index>().object);
    case Op::kMember: return MayBeAbstract(expression.As<ast::Member>().object);
    case Op::kSelect: {
      const ast::Expressions arguments = expression.As<ast::Call>().arguments;
      return MayBeAbstract(arguments[0]) && MayBeAbstract(arguments[1]);
    }
    default: return false;
  }
}

class Changer final : public Copier {
 public:
  Changer(const ast::Module& from, const Changes& changes, ast::Builder& to)
      : Copier(from, to), changes_(changes), names_(from, changes, arena_), targets_(arena_) {
    for (const BindingMapping& mapping : changes.bindings) {
      targets_[KeyOf(mapping.source)] = mapping.target;
    }
  }

  void CopyDeclaration(const ast::Declaration& declaration) override {
    if (!names_.Keeps(declaration)) return;
    if (const ast::Value* value = changes_.ValueOf(declaration)) {
      auto* constant = NewLike<ast::ModuleVariable>(declaration, ast::DeclarationKind::kConst);
      constant->initializer = NewScalar(constant->span, value->type, value->lanes[0]);
      return to_.Add(*constant);
    }
    const bool is_var = declaration.kind == ast::DeclarationKind::kVar;
    target_ =
        is_var ? targets_.Find(KeyOf(declaration.As<ast::ModuleVariable>().binding)) : nullptr;
    Copier::CopyDeclaration(declaration);
  }

  // A `var` has no attributes but @group and @binding.
  void CopyAttributes(const ast::Attributes& attributes) override {
    if (target_ == nullptr) return Copier::CopyAttributes(attributes);
    for (ast::Attribute attribute : attributes) {
      const uint32_t number =
          attribute.kind == ast::AttributeKind::kGroup ? target_->group : target_->binding;
      const ast::Expression* argument =
          NewScalar(At(attribute.arguments[0]->span),
                    number > INT32_MAX ? ast::kU32Type : ast::kAbstractIntType, Lane::Int(number));
      attribute.span = At(attribute.span);
      attribute.arguments = arena_.Copy(ast::Expressions(&argument, 1));
      attributes_.Push(attribute);
    }
  }

  const ast::Expression* CopyExpression(const ast::Expression& written) override {
    const Span span = At(written.span);
    const ast::Expression* copy = changes_.rename && IsAuthorsMember(written)
                                      ? CopyRenamed(written.As<ast::Member>())
                                      : Copier::CopyExpression(written);
    if (changes_.override_values.empty() || !IsConcreteByItsStage(written)) return copy;
    const Lane one = written.type->IsFloat() ? Lane::Float(1) : Lane::Int(1);
    return to_.NewBinary(span, Op::kMultiply, copy, NewScalar(span, ScalarOf(written.type), one));
  }

  void CopyMembers(const ast::StructDeclaration& structure) override {
    if (!changes_.rename) return Copier::CopyMembers(structure);
    for (uint32_t i = 0; i < structure.members.size(); ++i) {
      CopyMember(structure.members[i], MemberName(i));
    }
  }

  std::string_view ModuleName(ast::Symbol symbol) override { return names_.AtModuleScope(symbol); }
  std::string_view LocalName(const ast::Variable& local) override { return names_.OfLocal(local); }

 private:
  static uint64_t KeyOf(BindingPoint point) { return uint64_t{point.group} << 32 | point.binding; }

  // The members of a predeclared structure, such as the result of `frexp`, keep their names.
  static bool IsAuthorsMember(const ast::Expression& written) {
    return written.op == Op::kMember &&
           written.As<ast::Member>().object->type->AsStruct().declaration != nullptr;
  }
  const ast::Expression* CopyRenamed(const ast::Member& member) {
    const ast::Expression* object = Copy(member.object);
    ast::Expression* copy = to_.NewMember(At(member.span), object, MemberName(member.index));
    copy->parenthesized = member.parenthesized;
    return copy;
  }
  ast::Symbol MemberName(uint32_t index) { return to_.Intern(names_.ShortName(index)); }

  const ast::Expression* NewScalar(Span span, const ast::Type* type, Lane lane) {
    return to_.NewLiteral(span, ast::Splat(arena_, type, lane));
  }

  const Changes& changes_;
  Names names_;
  Map<uint64_t, BindingPoint> targets_;
  const BindingPoint* target_ = nullptr;  // The new binding of the declaration being copied.
};

}  // namespace

void CopyWithChanges(const ast::Module& from, const Changes& changes, ast::Module& to, Arena& arena,
                     Diagnostics& diagnostics) {
  // An entry point may be a small part of its module, so its tables start small.
  const size_t source_bytes = changes.entry_point == nullptr ? from.sources.next_offset() : 4096;
  ast::Builder builder(to, source_bytes, arena, diagnostics);
  Changer(from, changes, builder).CopyModule();
  builder.Finish();
}

}  // namespace umber::copy

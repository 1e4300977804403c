// SPDX-License-Identifier: Apache-2.0
//
// Puts an array or matrix in a variable, on a target that indexes only variables at run time.
// Drivers do not lift a copy out of a loop. So a `let` or parameter is copied once, where it is
// declared, and an array is passed to a function as a reference to such a copy.
//
//   let s = f();  loop { s.list[i] }   =>   let s = f();  var copy = s.list;  loop { copy[i] }
//   g(s.list)                               g(&copy)
//   (m * n)[i]                              var copy = m * n;  copy[i]
//   TABLE[i]                                var<private> table = TABLE;  table[i]

#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>

#include "src/ast/parts.h"
#include "src/transform/order.h"
#include "src/transform/transform.h"

namespace umber::transform {
namespace {

class ValueIndexing final : public Transform {
 public:
  explicit ValueIndexing(Context& shared)
      : Transform(shared), tables_(shared.arena), parts_(shared.arena), copies_(shared.arena) {
    Want({Op::kIndex, Op::kAggregateUse});
    Skip({Common::kIndexOfPlace});
  }

  const Expression* RewriteExpression(const Expression& expression) override {
    if (expression.op == Op::kCall) return PassArraysByReference(expression.As<ast::Call>());
    if (expression.op != Op::kIndex) return nullptr;
    const auto& access = expression.As<ast::Index>();
    if (access.IsPlace() || access.object->type->Is(TypeKind::kVector) || access.type->IsHandle() ||
        ValueOf(access.index) != nullptr)
      return nullptr;
    return b.Load(b.Index({PlaceHolding(access.object), access.index}, kProvenSafe));
  }

  void Finish() override {
    if (copies_.size() == 0 && !passes_arrays_) return;
    for (ast::Function* function : context.lowered.functions) {
      DeclareCopiesIn(*function->body);
      const std::span<const ast::Variable*> parameters = context.arena.Copy(function->parameters);
      b.set_span(function->span);
      function->body = b.Block([&] {
        for (const ast::Variable*& parameter : parameters) {
          ast::Variable value = *parameter;
          if (BecomesReference(value)) {
            const Expression* reference = CopyOf(b.Name(parameter));
            parameter = VariableOf(reference);
            // The names of the parameter stay valid. A driver drops the load if there are none.
            value.kind = ast::DeclarationKind::kLet;
            b.Redeclare(value, b.Load(reference));
          }
          DeclareCopiesOf(value);
        }
        b.Splice(function->body->statements);
      });
      function->parameters = parameters;
    }
  }

 private:
  // A `let` or parameter, or what members and constant indices select from one.
  struct Part {
    uint64_t number;
    const ast::Variable* copy = nullptr;
    const Part* next = nullptr;  // Another part of the same value that has a copy.
  };

  const Expression* PlaceHolding(const Expression* value) {
    // As after the first step of `TABLE[i][j]`. No expression writes, so the load can be put off.
    if (value->op == Op::kLoad) return value->As<ast::Unary>().operand;
    if (const ast::Value* known = ValueOf(value)) {
      if (const Expression* const* table = tables_.Find(known)) return *table;
      const Expression* table = b.Private("table", value);
      return tables_[known] = table;
    }
    return CopyOf(value);
  }

  static bool BecomesReference(const ast::Variable& variable) {
    return variable.kind == ast::DeclarationKind::kParameter && !variable.generated &&
           variable.space == AddressSpace::kNone && variable.type->Is(TypeKind::kArray);
  }

  const Expression* PassArraysByReference(const ast::Call& call) {
    const std::span<const Expression*> arguments = context.arena.Copy(call.arguments);
    for (size_t i = 0; i < arguments.size(); ++i) {
      if (!BecomesReference(*CalleeOf(call).parameters[i])) continue;
      arguments[i] = CopyOf(arguments[i]);
      passes_arrays_ = true;
    }
    return b.Rebuild(call, ast::Expressions(arguments));
  }

  // A whole variable that holds the value, and that nothing writes to.
  const Expression* CopyOf(const Expression* value) {
    Part* part = FindPart(value);
    if (part == nullptr) return b.Var("copy", value->type, value);
    if (part->copy != nullptr) return b.Name(part->copy);
    ast::Variable* copy = b.NewVariable(ast::DeclarationKind::kVar, value->type, nullptr, "copy");
    part->copy = copy;
    if (const ast::Variable* whole = VariableOf(value);
        whole != nullptr && BecomesReference(*whole)) {
      copy->kind = ast::DeclarationKind::kParameter;
      copy->access = ast::Access::kRead;
    } else {
      copy->initializer = value;
      part->next = std::exchange(copies_[RootOf(value).id], part);
    }
    return b.Name(copy);
  }

  // Null if the value is no such part.
  Part* FindPart(const Expression* value) {
    uint64_t key = 0;
    if (const ast::Variable* variable = VariableOf(value)) {
      if (variable->module_scope) return nullptr;
      key = variable->id;
    } else if (value->op == Op::kMember) {
      key = value->As<ast::Member>().index;
    } else if (value->op == Op::kIndex && ValueOf(value->As<ast::Index>().index) != nullptr) {
      key = static_cast<uint32_t>(ValueOf(value->As<ast::Index>().index)->lanes[0].bits);
    } else {
      return nullptr;
    }
    if (const Expression* whole = ParentOf(value)) {
      const Part* outer = FindPart(whole);
      if (outer == nullptr) return nullptr;
      key |= outer->number << 32;
    }
    Part*& part = parts_[key];
    if (part == nullptr) part = context.arena.New<Part>(uint64_t{parts_.size()});
    return part;
  }

  void DeclareCopiesOf(const ast::Variable& variable) {
    const Part* const* first = copies_.Find(variable.id);
    for (const Part* part = first != nullptr ? *first : nullptr; part != nullptr; part = part->next)
      b.Declare(part->copy);
  }

  // It changes blocks in place: built anew, their loops would pass through the chain again.
  void DeclareCopiesIn(const ast::Statement& statement) {
    ForEachPart(statement, [&](const auto* part) {
      if constexpr (std::is_convertible_v<decltype(part), const ast::Statement*>)
        DeclareCopiesIn(*part);
    });
    const auto* block = statement.If<ast::Block>();
    if (block == nullptr) return;
    const size_t mark = b.BeginBlock();
    for (const ast::Statement* inner : block->statements) {
      const auto* loop = inner->If<ast::Loop>();
      if (loop != nullptr && loop->initializer != nullptr &&
          copies_.Find(loop->initializer->As<ast::Declare>().variable->id) != nullptr) {
        auto* rest = context.arena.New<ast::Loop>(*loop);
        Append(std::exchange(rest->initializer, nullptr));
        inner = rest;
      }
      Append(inner);
    }
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast)
    const_cast<ast::Block*>(block)->statements = b.EndBlock(mark)->statements;
  }

  void Append(const ast::Statement* statement) {
    b.Splice(statement);
    if (const auto* declare = statement->If<ast::Declare>()) DeclareCopiesOf(*declare->variable);
  }

  Map<const void*, const Expression*> tables_;
  Map<uint64_t, Part*> parts_;  // By variable id, or by the outer part's number and the step.
  Map<uint64_t, const Part*> copies_;  // By variable id.
  bool passes_arrays_ = false;
};

}  // namespace

void AddValueIndexing(Context& context) {
  if (!context.capabilities.indexes_values) context.arena.New<ValueIndexing>(context);
}

}  // namespace umber::transform

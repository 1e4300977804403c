// SPDX-License-Identifier: Apache-2.0

#include "src/reflect/builtin_uses.h"

#include <algorithm>

#include "src/ast/parts.h"
#include "src/base/sort_unique.h"
#include "src/builtin/builtin.h"

namespace umber::reflect {
namespace {

using ast::Op;

bool IsParameter(uint32_t handle) { return handle >= kFirstParameter && handle != kNoHandle; }

bool HoldsHandle(const ast::Type& type) {
  return type.IsHandle() ||
         (type.Is(ast::TypeKind::kPointer) && type.element->Is(ast::TypeKind::kBuffer));
}

uint64_t ConstantOrZero(const ast::Expression* expression) {
  const ast::Value* value = ast::ValueOf(expression);
  return value != nullptr ? static_cast<uint64_t>(value->lanes[0].AsInt()) : 0;
}

// Whether robustness bounds a level or a sample index by the texture's count of them.
bool IsClamped(const ast::Expression* index) {
  return index != nullptr && (ast::ValueOf(index) == nullptr || ConstantOrZero(index) != 0);
}

// The spec's MinTypeSize. Unlike SizeOf, it has no padding after a run-time array.
uint64_t MinTypeSize(const ast::Type& type) {
  if (!type.Is(ast::TypeKind::kStruct) || !type.Has(ast::kRuntimeSized)) return type.size;
  const ast::StructMember& last = type.AsStruct().members.back();
  return last.offset + last.type->stride();
}

uint64_t ViewEnd(const ast::Call& view) {
  const uint64_t size = view.op == Op::kBufferArrayView ? ConstantOrZero(view.arguments[2]) : 0;
  return ConstantOrZero(view.arguments[1]) + std::max(size, MinTypeSize(*view.type->element));
}

// Walks one function. The limits on nesting bound its recursion.
class UseFinder {
 public:
  UseFinder(const ast::Function& function, std::vector<BuiltinUses>& all, Budget& budget)
      : all_(all), own_(all[function.id]), budget_(budget), locals_(function.local_count) {
    for (uint32_t i = 0; i < function.parameters.size(); ++i) {
      locals_[function.parameters[i]->id] = kFirstParameter + i;
    }
    Visit(function.body);
    SortUnique(own_.closed);
    SortUnique(own_.open);
  }

 private:
  uint32_t HandleOf(const ast::Expression* expression) const {
    if (expression == nullptr) return kNoHandle;
    // A load, `&` or `*`, or an index into a binding array.
    while (ast::VariableOf(expression) == nullptr) {
      const auto* unary = expression->If<ast::Unary>();
      expression = unary != nullptr ? unary->operand : expression->As<ast::Index>().object;
    }
    const ast::Variable* variable = ast::VariableOf(expression);
    return variable->module_scope ? variable->id : locals_[variable->id];
  }

  void Add(HandleUse use) {
    (IsParameter(use.resource) || IsParameter(use.sampler) ? own_.open : own_.closed)
        .push_back(use);
  }

  void VisitCall(const ast::Call& call) {
    if (call.op == Op::kCall) {
      const std::vector<HandleUse>& uses = all_[ast::CalleeOf(call).id].open;
      if (!budget_.Spend(6 * uses.size())) return;
      const auto passed = [&](uint32_t handle) {
        return IsParameter(handle) ? HandleOf(call.arguments[handle - kFirstParameter]) : handle;
      };
      for (HandleUse use : uses) {
        use.resource = passed(use.resource);
        use.sampler = passed(use.sampler);
        Add(use);
      }
    } else if (builtin::Has(call.op, builtin::kTexture)) {
      const ast::TextureOperands operands = builtin::TextureOperandsOf(call.op, call.arguments);
      const bool clamps = call.op == Op::kTextureLoad || call.op == Op::kTextureDimensions;
      Add({call.op, HandleOf(operands.texture), HandleOf(operands.sampler), 0,
           call.op == Op::kTextureNumLevels || (clamps && IsClamped(operands.level)),
           call.op == Op::kTextureNumSamples || IsClamped(operands.sample_index)});
    } else if (call.op == Op::kBufferView || call.op == Op::kBufferArrayView) {
      Add({call.op, HandleOf(call.arguments[0]), kNoHandle, ViewEnd(call)});
    } else if (call.op == Op::kDpdxFine || call.op == Op::kDpdyFine || call.op == Op::kFwidthFine) {
      own_.fine_derivatives = true;
    }
  }

  void Visit(const ast::Expression* expression) {
    ast::ForEachChild(*expression, [this](const ast::Expression* child) { Visit(child); });
    if (const auto* call = expression->If<ast::Call>()) VisitCall(*call);
  }

  void Visit(const ast::Statement* statement) {
    if (const auto* declare = statement->If<ast::Declare>()) {
      const ast::Variable& variable = *declare->variable;
      if (HoldsHandle(*variable.type)) locals_[variable.id] = HandleOf(variable.initializer);
    }
    ast::ForEachPart(*statement, [this](const auto* part) { Visit(part); });
  }

  const std::vector<BuiltinUses>& all_;
  BuiltinUses& own_;
  Budget& budget_;
  std::vector<uint32_t> locals_;  // The handle that each stands for.
};

}  // namespace

std::vector<BuiltinUses> FindBuiltinUses(const ast::Module& module, Budget& budget) {
  std::vector<BuiltinUses> all(module.declarations.size());
  for (const ast::Declaration* declaration : module.ordered) {
    if (declaration->kind != ast::DeclarationKind::kFunction) continue;
    const UseFinder finder(declaration->As<ast::Function>(), all, budget);
  }
  return all;
}

}  // namespace umber::reflect

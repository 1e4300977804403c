// SPDX-License-Identifier: Apache-2.0

#include "src/resolver/rules/builtin_calls.h"

#include "src/ast/extensions.h"
#include "src/builtin/builtin.h"
#include "src/resolver/mutable.h"

namespace umber::resolver {
namespace {

bool CheckConstArgument(const ast::Call& call, const ast::Expression* argument,
                        std::string_view name, Diagnostics& diagnostics) {
  if (argument->stage == ast::EvaluationStage::kConst) return true;
  diagnostics.Error(argument->span, "argument-not-const",
                    "the {} of '{}' must be a const-expression", name, builtin::NameOf(call.op));
  return false;
}

// `argument` may be absent.
bool CheckTextureArgument(const ast::Call& call, const ast::Expression* argument,
                          std::string_view name, int least, int most, Diagnostics& diagnostics) {
  if (argument == nullptr) return true;
  if (!CheckConstArgument(call, argument, name, diagnostics)) return false;
  const ast::Value* value = ValueOf(argument);
  for (const ast::Lane lane : List<ast::Lane>(value->lanes, value->type->lanes())) {
    if (lane.AsInt() < least || lane.AsInt() > most) {
      diagnostics.Error(argument->span, "argument-out-of-range",
                        "the {} of '{}' must be from {} to {}, not {}", name,
                        builtin::NameOf(call.op), least, most, lane.AsInt());
      return false;
    }
  }
  return true;
}

bool CheckTextureCall(const ast::Call& call, Diagnostics& diagnostics) {
  if (call.arguments.size() < 4) return true;  // Too few for a component or an offset.
  const ast::TextureOperands operands = builtin::TextureOperandsOf(call.op, call.arguments);
  const bool component_fits =
      CheckTextureArgument(call, operands.component, "component", 0, 3, diagnostics);
  return CheckTextureArgument(call, operands.offset, "offset", -8, 7, diagnostics) &&
         component_fits;
}

bool CheckViewedType(const ast::Call& call, const ast::Module& module, Diagnostics& diagnostics) {
  const ast::Type* type = call.type->element;
  const char* fault = nullptr;
  if (!type->Has(ast::kHostShareable)) {
    fault = "is not host-shareable";
  } else if (type->Is(ast::TypeKind::kBuffer)) {
    fault = "is a buffer itself";
  } else if (type->Has(ast::kHasAtomic)) {
    fault = "is or holds an atomic";
  } else if (type->Has(ast::kOverrideSized)) {
    fault = "is sized by an override";
  } else if (call.op == ast::Op::kBufferArrayView && !type->Has(ast::kRuntimeSized)) {
    fault = "is not runtime-sized";
  }
  if (fault != nullptr) {
    diagnostics.Error(call.callee->span, "invalid-buffer-view", "'{}' cannot view '{}', which {}",
                      builtin::NameOf(call.op), type, fault);
    return false;
  }
  // The evaluator checks the type's own alignment.
  const ast::Value* offset = ValueOf(call.arguments[1]);
  if (call.type->space == ast::AddressSpace::kUniform && type->IsAggregate() && offset != nullptr &&
      !module.allowed.Has(Extension::kUniformBufferStandardLayout) &&
      offset->lanes[0].AsInt() % 16 != 0) {
    diagnostics.Error(call.arguments[1]->span, "invalid-buffer-view",
                      "in a uniform buffer, the offset of '{}' must be a multiple of 16", type);
    return false;
  }
  return true;
}

}  // namespace

bool CheckBuiltinCall(const ast::Call& call, const ast::Module& module, Diagnostics& diagnostics) {
  if (const std::optional<Extension> extension = builtin::ExtensionOf(call.op)) {
    RequireExtension(Mutable(module), *extension, call.callee->span, builtin::NameOf(call.op),
                     diagnostics);
  }
  switch (call.op) {
    case ast::Op::kBitcast:
      // Its size alone can turn an abstract vector into f16, with no `h` or `f16` written.
      if (call.arguments[0]->type->Has(ast::kHasF16)) {
        RequireExtension(Mutable(module), Extension::kF16, call.span,
                         "bitcast from 16-bit components", diagnostics);
      }
      return true;
    case ast::Op::kSubgroupBroadcast:
    case ast::Op::kQuadBroadcast:
      return CheckConstArgument(call, call.arguments[1], "id", diagnostics);
    case ast::Op::kBufferView:
    case ast::Op::kBufferArrayView: return CheckViewedType(call, module, diagnostics);
    default:
      return !builtin::Has(call.op, builtin::kTexture) || CheckTextureCall(call, diagnostics);
  }
}

}  // namespace umber::resolver

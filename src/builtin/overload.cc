// SPDX-License-Identifier: Apache-2.0
//
// The signatures of one row differ in shape, so the first that fits is the only one. Among the
// scalars that it then allows, the one of least conversion rank wins.

#include "src/builtin/overload.h"

#include <algorithm>

#include "src/builtin/builtin.h"
#include "src/builtin/mismatch.h"
#include "src/builtin/signature.h"

namespace umber::builtin {
namespace {

using ast::Op;
using ast::TypeKind;

bool HasNegativeLane(const ast::Value* value) {
  return value != nullptr && std::any_of(value->lanes, value->lanes + value->type->lanes(),
                                         [](ast::Lane lane) { return lane.AsInt() < 0; });
}

// The scalars that give `argument` the size of `to`.
ScalarSet BitcastSources(const ast::Expression* argument, const ast::Type* to) {
  const ast::Type* from = argument->type;
  if (to->columns != 1 || to->IsBool()) return 0;
  // Only a 64-bit type that the author named makes an abstract value that wide, or meets another.
  const bool to_64_bits = to->Has(ast::kHas64Bits);
  if (to->size == uint64_t{8} * from->rows) {
    if (from->Has(ast::kAbstract)) return to_64_bits ? k64BitScalars : 0;
    return to->Has(ast::kHasF16) ? 0 : k64BitScalars;
  }
  if (to->size == uint64_t{2} * from->rows) return to_64_bits ? 0 : SetOf(TypeKind::kF16);
  if (to->size != uint64_t{4} * from->rows) return 0;
  // The spec's overload for values beyond the range of i32. It would refuse a negative value, but
  // shaders that Tint accepts have those, so they go through i32.
  if (from->scalar == TypeKind::kAbstractInt && to->scalar == TypeKind::kU32 &&
      !HasNegativeLane(ValueOf(argument))) {
    return SetOf(TypeKind::kU32);
  }
  return SetOf(TypeKind::kI32, TypeKind::kU32, TypeKind::kF32);
}

bool MatchSignature(const Signature& signature, const ast::Type* template_argument,
                    ast::Expressions arguments, ast::TypeTable& types, Overload& overload) {
  if (arguments.size() < signature.required || arguments.size() > signature.count) return false;
  Binding binding(signature, template_argument);
  bool all_const = true;
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (!binding.Accepts(signature.parameters[i], arguments[i]->type)) return false;
    all_const &= arguments[i]->stage == ast::EvaluationStage::kConst;
  }
  if (!all_const) binding.Narrow(kConcreteScalars);
  if (overload.op == Op::kBitcast &&
      !binding.Narrow(BitcastSources(arguments[0], template_argument))) {
    return false;
  }
  overload.parameters[0] = nullptr;
  for (size_t i = 0; i < arguments.size(); ++i) {
    overload.parameters[i] = binding.ParameterType(signature.parameters[i], arguments[i]->type);
  }
  overload.result = binding.ResultType(types, overload.parameters[0]);
  return true;
}

// The common case of `MatchSignature`. An argument that is not a const-expression is concrete, and
// so is any scalar that all the arguments convert to.
bool MatchLanewise(const Signature& signature, ast::Expressions arguments, Overload& overload) {
  if (arguments.size() != signature.count) return false;
  const uint32_t rows = arguments[0]->type->rows;
  ScalarSet scalars = signature.scalars;
  for (const ast::Expression* argument : arguments) {
    if (argument->type->rows != rows || argument->type->columns != 1) return false;
    scalars &= ConversionsOf(argument->type);
  }
  if (scalars == 0) return false;
  const ast::Type* type = ast::Shaped(BestOf(scalars), rows);
  std::fill_n(overload.parameters, arguments.size(), type);
  overload.result =
      signature.result.component == kScalarS ? type : ast::Shaped(TypeKind::kBool, rows);
  return true;
}

bool MatchTextureSignature(const Signature& signature, ast::Expressions arguments,
                           ast::TypeTable& types, Overload& overload) {
  if (signature.texture_position() >= arguments.size()) return false;
  const ast::Type* texture = arguments[signature.texture_position()]->type;
  return TakesTexture(signature, texture) &&
         MatchSignature(Specialize(signature, texture->dimension), nullptr, arguments, types,
                        overload);
}

}  // namespace

bool Matcher::Unary(Op op, const ast::Expression* operand, Span span, Overload& overload) {
  return Function(op, nullptr, {&operand, 1}, span, overload);
}

bool Matcher::Binary(Op op, const ast::Expression* left, const ast::Expression* right, Span span,
                     Overload& overload) {
  // Nearly all operators have scalars and vectors for operands, and then take one step.
  const Signature& first = SignaturesOf(op)[0];
  const ast::Type* a = left->type;
  const ast::Type* b = right->type;
  const ScalarSet scalars = first.scalars & ConversionsOf(a) & ConversionsOf(b);
  const bool broadcasts = op >= Op::kAdd && op <= Op::kRemainder && (a->rows == 1 || b->rows == 1);
  if (first.lanewise && scalars != 0 && (a->columns | b->columns) == 1 &&
      (a->rows == b->rows || broadcasts)) [[likely]] {
    const TypeKind scalar = BestOf(scalars);
    overload.op = op;
    overload.parameters[0] = ast::Shaped(scalar, a->rows);
    overload.parameters[1] = ast::Shaped(scalar, b->rows);
    overload.result = ast::Shaped(first.result.component == kScalarS ? scalar : TypeKind::kBool,
                                  std::max(a->rows, b->rows));
    return true;
  }
  // Of the rest, most transform a vector.
  if (op == Op::kMultiply && a->Is(TypeKind::kMatrix) && !a->Has(ast::kAbstract) &&
      b == ast::Shaped(a->scalar, a->columns)) {
    overload.op = op;
    overload.parameters[0] = a;
    overload.parameters[1] = b;
    overload.result = a->element;
    return true;
  }
  const ast::Expression* operands[] = {left, right};
  return Function(op, nullptr, operands, span, overload);
}

bool Matcher::Function(Op op, const ast::Type* template_argument, ast::Expressions arguments,
                       Span span, Overload& overload) {
  const List<Signature> signatures = SignaturesOf(op);
  if (signatures[0].templated != (template_argument != nullptr)) [[unlikely]] {
    diagnostics_.Error(span, "template-arguments",
                       template_argument == nullptr
                           ? "'{}' needs a template argument: the type of its result"
                           : "'{}' takes no template argument",
                       NameOf(op));
    return false;
  }
  if (template_argument == ast::kErrorType) return false;
  overload.op = op;
  for (const Signature& signature : signatures) {
    if (signature.lanewise) {
      if (MatchLanewise(signature, arguments, overload)) return true;
    } else if (signature.textures != 0) {
      if (MatchTextureSignature(signature, arguments, types_, overload)) return true;
    } else if (MatchSignature(signature, template_argument, arguments, types_, overload)) {
      return true;
    }
  }
  ReportMismatch(op, template_argument, arguments, span, sources_, diagnostics_);
  return false;
}

}  // namespace umber::builtin

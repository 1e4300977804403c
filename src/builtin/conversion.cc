// SPDX-License-Identifier: Apache-2.0

#include "src/builtin/conversion.h"

namespace umber::builtin {
namespace {

// The only abstract structs are the results of frexp and modf.
bool IsFrexpResult(const ast::Type* type) { return type->AsStruct().members[1].name == "exp"; }

}  // namespace

bool ConvertsToOther(const ast::Type* from, const ast::Type* to) {
  if (from == ast::kErrorType || to == ast::kErrorType) return true;
  if (!from->Has(ast::kAbstract)) return false;
  if (from->HasLanes()) {
    return from->rows == to->rows && from->columns == to->columns &&
           (ConversionsOf(from) & SetOf(to->scalar)) != 0;
  }
  if (from->kind != to->kind || from->count != to->count || to->element == nullptr) return false;
  if (from->Is(ast::TypeKind::kStruct) && IsFrexpResult(from) != IsFrexpResult(to)) return false;
  return Converts(from->element, to->element);
}

const ast::Type* Concretize(ast::TypeTable& types, const ast::Type* type) {
  if (!type->Has(ast::kAbstract)) return type;
  if (type->HasLanes()) return WithScalar(type, BestOf(ConversionsOf(type) & kConcreteScalars));
  const ast::Type* element = Concretize(types, type->element);
  if (type->Is(ast::TypeKind::kArray)) return types.Array(element, type->count);
  return types.Result(IsFrexpResult(type) ? ast::ResultStruct::kFrexp : ast::ResultStruct::kModf,
                      element);
}

const ast::Type* Conversions::ConvertArray(const ast::Type* from, const ast::Type* to) {
  if (from == to) return to;
  const uint64_t key = uint64_t{from->id} << 32 | (to != nullptr ? to : from)->id;
  if (const ast::Type* const* known = known_.Find(key)) return *known;
  if (to == nullptr) return known_[key] = builtin::Concretize(types_, from);
  return known_[key] = ConvertsToOther(from, to) ? to : nullptr;
}

}  // namespace umber::builtin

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

}  // namespace umber::builtin

// SPDX-License-Identifier: Apache-2.0

#include "src/builtin/signature.h"

namespace umber::builtin {

using ast::TextureDimension;
using ast::TypeKind;

Signature Specialize(const Signature& signature, TextureDimension dimension) {
  constexpr uint8_t kCoordinates[] = {1, 2, 2, 3, 3, 3};
  constexpr uint8_t kSizes[] = {1, 2, 2, 3, 2, 2};
  const auto index = static_cast<size_t>(dimension);
  const bool takes_offset =
      dimension >= TextureDimension::k2d && dimension <= TextureDimension::k3d;

  Signature result = signature;
  result.count = result.required = 0;
  result.dimensions &= static_cast<uint8_t>(1U << index);
  for (Pattern parameter : List<Pattern>(signature.parameters, signature.count)) {
    if (parameter.presence == Presence::kIfArrayed && !IsArrayed(dimension)) continue;
    if (parameter.presence != Presence::kOptionalOffset) {
      ++result.required;
    } else if (!takes_offset) {
      continue;
    }
    if (parameter.rows == kCoordinateExtent) parameter.rows = kCoordinates[index];
    result.parameters[result.count++] = parameter;
  }
  if (result.result.rows == kSizeExtent) result.result.rows = kSizes[index];
  return result;
}

bool TakesTexture(const Signature& signature, const ast::Type* type) {
  if (!type->Is(TypeKind::kTexture)) return false;
  unsigned classes = 1U << static_cast<unsigned>(type->texture);
  if (type->texture == ast::TextureKind::kStorage) {
    classes = (CanRead(type->access) ? kReadableTextures : 0U) |
              (CanWrite(type->access) ? kWritableTextures : 0U) |
              (type->Has(ast::kHasAtomic) ? kAtomicTextures : 0U);
  }
  return (signature.textures & classes) != 0 &&
         (signature.dimensions & 1U << static_cast<unsigned>(type->dimension)) != 0;
}

bool Binding::AcceptsOther(const Pattern& pattern, const ast::Type* type) {
  switch (pattern.form) {
    case Form::kTexture:
      return TakesTexture(*signature_, type) && Narrow(ConversionsOf(type->element));
    case Form::kSampler: return type == ast::kSamplerType;
    case Form::kComparisonSampler: return type == ast::kComparisonSamplerType;
    case Form::kAccelerationStructure: return type == ast::kAccelerationStructureType;
    case Form::kRayDesc:
      return type->Is(TypeKind::kStruct) && type->AsStruct().declaration == nullptr &&
             type->AsStruct().name == "RayDesc";
    case Form::kSubgroupMatrix:
      if (!type->Is(TypeKind::kSubgroupMatrix)) return false;
      if (!signature_->templated) free_ = type;
      scalars_ = SetOf(ShaderScalarOf(*type)->kind);
      return true;
    default: break;
  }
  if (!type->Is(TypeKind::kPointer)) return false;
  const ast::Type* stored = type->element;
  const bool in_workgroup = type->space == ast::AddressSpace::kWorkgroup;
  switch (pattern.form) {
    case Form::kArrayPointer:
      return stored->Is(TypeKind::kArray) && stored->Has(ast::kRuntimeSized);
    case Form::kElementsPointer: return stored->Is(TypeKind::kArray);
    case Form::kRayQueryPointer: return stored == ast::kRayQueryType;
    case Form::kBufferPointer: return stored->Is(TypeKind::kBuffer);
    case Form::kWorkgroupPointer:
      free_ = stored;
      return in_workgroup && stored->Has(ast::kConstructible);
    default:
      return stored->Is(TypeKind::kAtomic) && type->access == ast::Access::kReadWrite &&
             (in_workgroup || pattern.form == Form::kAtomicPointer) &&
             AcceptsLanes(pattern, stored->element);
  }
}

const ast::Type* Binding::ResultType(ast::TypeTable& types,
                                     const ast::Type* first_parameter) const {
  const Pattern& result = signature_->result;
  switch (result.form) {
    case Form::kLanes: return LanesType(result);
    case Form::kFree:
    case Form::kSubgroupMatrix: return free_;
    case Form::kRayIntersection: return types.Ray(ast::RayStruct::kIntersection);
    case Form::kFreePointer:
      return types.Pointer(first_parameter->space, free_, first_parameter->access);
    case Form::kFrexpResult: return types.Result(ast::ResultStruct::kFrexp, LanesType(result));
    case Form::kModfResult: return types.Result(ast::ResultStruct::kModf, LanesType(result));
    case Form::kExchangeResult:
      return types.Result(ast::ResultStruct::kAtomicCompareExchange, LanesType(result));
    default: return ast::kVoidType;
  }
}

}  // namespace umber::builtin

// SPDX-License-Identifier: Apache-2.0
//
// The signatures of the builtin table. A row separates them with semicolons:
//
//   (T, T) -> T<bool> where numeric; (matCxR<S>, v: vecC<S>) -> vecR<S> where float
//
// S          One of the scalars after `where`: names, or integer, signed, float or numeric, which
//            take in the abstract types and, but for float, the 64-bit ones. `|` joins them.
// T          S, or a vector of S. T<bool> has the same shape.
// N, C, R, K 2, 3 or 4.
// int        i32 or u32, for each parameter on its own.
// exponent   i32, or abstract-int where S is abstract. The spec has an i32 make S concrete, but the
//            conformance suite needs it not to.
// X          The template argument if the signature starts with <X>; else a constructible type.
// matrix     Any subgroup matrix. It is X if the signature has no <X>, and S is its shader scalar.
//
// texture<KINDS> or texture<KINDS, DIMENSIONS> yields S. Then vecD has as many components as its
// coordinates and vecE as its size, either of which may be one. A bare `array_index` is there just
// if it is arrayed, and a bare `offset` may follow if it is 2d, 2d_array or 3d.
#ifndef UMBER_SRC_BUILTIN_SIGNATURE_H_
#define UMBER_SRC_BUILTIN_SIGNATURE_H_

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "src/ast/op.h"
#include "src/ast/types/type.h"
#include "src/base/arena.h"
#include "src/builtin/conversion.h"

namespace umber::builtin {

enum class Form : uint8_t {
  kVoid,
  kLanes,  // A scalar, vector or matrix.
  kTexture,
  kSampler,
  kComparisonSampler,
  kFree,
  kFreePointer,
  kWorkgroupPointer,
  kArrayPointer,
  kBufferPointer,
  kElementsPointer,
  kSubgroupMatrix,
  kRayQueryPointer,
  kAccelerationStructure,
  kRayDesc,
  kRayIntersection,
  // These wrap a scalar or vector.
  kAtomicPointer,
  kWorkgroupAtomicPointer,
  kFrexpResult,
  kModfResult,
  kExchangeResult,
};
// How each is written. The wrapped type follows a '<', and then the closing brackets.
inline constexpr std::string_view kFormNames[] = {"",
                                                  "",
                                                  "texture",
                                                  "sampler",
                                                  "sampler_comparison",
                                                  "X",
                                                  "ptr<X>",
                                                  "ptr<workgroup, X>",
                                                  "ptr<array>",
                                                  "ptr<buffer>",
                                                  "ptr<array<E>>",
                                                  "matrix",
                                                  "ptr<ray_query>",
                                                  "acceleration_structure",
                                                  "RayDesc",
                                                  "RayIntersection",
                                                  "ptr<atomic<",
                                                  "ptr<workgroup, atomic<",
                                                  "frexp_result<",
                                                  "modf_result<",
                                                  "atomic_compare_exchange_result<"};

// A count of rows or columns is an index into this. T stands for the 1 to 4 rows of the type T.
inline constexpr std::string_view kExtentNames = "01234TNCRKDE";
inline constexpr uint8_t kExtentOfT = 5;
inline constexpr uint8_t kCoordinateExtent = 10;
inline constexpr uint8_t kSizeExtent = 11;

// A component is a scalar `TypeKind`, or one of these.
enum Component : uint8_t { kScalarS = ast::kScalarCount, kEitherInteger, kExponent };
inline constexpr std::string_view kComponentNames[] = {
#define SCALAR(Name, name, ...) name,
#include "src/ast/types/scalars.def"
    "S", "int", "exponent"};

// The first are those of `ast::TextureOperands`, in its order.
inline constexpr std::string_view kParameterNames[] = {
    "component", "t",         "s",     "coords", "array_index", "level",     "sample_index",
    "bias",      "depth_ref", "ddx",   "ddy",    "value",       "offset",    "",
    "cmp",       "cond",      "count", "delta",  "e",           "edge",      "edge0",
    "edge1",     "f",         "high",  "id",     "low",         "mask",      "newbits",
    "size",      "v",         "x",     "y",      "stride",      "col_major", "left",
    "right",     "acc"};
inline constexpr uint8_t kTextureRoleCount = 13;
inline constexpr uint8_t kUnnamed = kTextureRoleCount;

// Sets of kinds of texture are indexed by this: `TextureKind`, with storage split by access.
inline constexpr std::string_view kTextureClassNames[] = {
    "sampled",  "multisampled", "depth",    "depth_multisampled",
    "readable", "external",     "writable", "atomic"};
inline constexpr uint8_t kReadableTextures = 1 << 4;
inline constexpr uint8_t kWritableTextures = 1 << 6;
inline constexpr uint8_t kAtomicTextures = 1 << 7;

enum class Presence : uint8_t { kAlways, kIfArrayed, kOptionalOffset };

// The types that a parameter accepts, or that a result may have.
struct Pattern {
  Form form = Form::kVoid;
  uint8_t rows = 1;
  uint8_t columns = 1;
  uint8_t component = kScalarS;
  uint8_t name = kUnnamed;
  Presence presence = Presence::kAlways;
};

struct Signature {
  uint8_t count = 0;
  uint8_t required = 0;  // One less than `count` if the last parameter may be left out.
  ScalarSet scalars = kAllScalars;
  uint8_t textures = 0;  // 0 if no parameter is a texture.
  uint8_t dimensions = 0;
  bool templated = false;
  bool lanewise = false;  // It takes only T, and gives T or T<bool>.
  Pattern parameters[7] = {};
  Pattern result = {};

  constexpr size_t texture_position() const { return parameters[0].form == Form::kTexture ? 0 : 1; }
};

List<Signature> SignaturesOf(ast::Op op);

// The signature for one dimension of texture: no parameter or extent depends on it any more.
Signature Specialize(const Signature& signature, ast::TextureDimension dimension);

// Whether `type` is one of the textures that the signature takes.
bool TakesTexture(const Signature& signature, const ast::Type* type);

// What the variables of a signature stand for in one call.
class Binding {
 public:
  // `free` is the template argument, if there is one.
  Binding(const Signature& signature, const ast::Type* free)
      : signature_(&signature), free_(free), scalars_(signature.scalars) {}

  // Whether `type` fits, given the arguments before it. If not, the binding is spoilt.
  bool Accepts(const Pattern& pattern, const ast::Type* type) {
    return pattern.form == Form::kLanes ? AcceptsLanes(pattern, type) : AcceptsOther(pattern, type);
  }
  // Says whether any choice of S is left.
  bool Narrow(ScalarSet scalars) { return (scalars_ &= scalars) != 0; }

  // The types of least conversion rank, once all arguments have been accepted.
  const ast::Type* ParameterType(const Pattern& pattern, const ast::Type* argument) const;
  const ast::Type* ResultType(ast::TypeTable& types, const ast::Type* first_parameter) const;

 private:
  bool Bind(uint8_t extent, uint8_t value) {
    if (extents_[extent] != 0) return extents_[extent] == value;
    extents_[extent] = value;
    return value > 1 || extent == kExtentOfT;
  }
  bool AcceptsLanes(const Pattern& pattern, const ast::Type* type);
  bool AcceptsOther(const Pattern& pattern, const ast::Type* type);
  const ast::Type* LanesType(const Pattern& pattern) const;

  const Signature* signature_;
  const ast::Type* free_;
  uint8_t extents_[kExtentNames.size()] = {0, 1, 2, 3, 4};  // 0 until bound.
  ScalarSet scalars_;
};

inline bool Binding::AcceptsLanes(const Pattern& pattern, const ast::Type* type) {
  if (!Bind(pattern.rows, type->rows) || !Bind(pattern.columns, type->columns)) return false;
  const ScalarSet conversions = ConversionsOf(type);
  if (pattern.component == kScalarS) return Narrow(conversions);
  if (pattern.component < kScalarS) return (conversions & SetOf(pattern.component)) != 0;
  if (pattern.component == kEitherInteger) return type->IsNarrowInteger();
  return type->IsSigned() && !type->Has(ast::kHas64Bits);
}

inline const ast::Type* Binding::LanesType(const Pattern& pattern) const {
  const ast::TypeKind scalar = pattern.component == kScalarS
                                   ? BestOf(scalars_)
                                   : static_cast<ast::TypeKind>(pattern.component);
  return ast::Shaped(scalar, extents_[pattern.rows], extents_[pattern.columns]);
}

inline const ast::Type* Binding::ParameterType(const Pattern& pattern,
                                               const ast::Type* argument) const {
  if (!argument->Has(ast::kAbstract)) return argument;
  if (pattern.component <= kScalarS) return LanesType(pattern);
  const bool stays_abstract = pattern.component == kExponent && (scalars_ & kAbstractScalars) != 0;
  return stays_abstract ? argument : WithScalar(argument, ast::TypeKind::kI32);
}

}  // namespace umber::builtin

#endif  // UMBER_SRC_BUILTIN_SIGNATURE_H_

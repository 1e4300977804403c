// SPDX-License-Identifier: Apache-2.0
//
// The names that mean something before a module declares anything.
#ifndef UMBER_SRC_AST_NAMES_PREDECLARED_H_
#define UMBER_SRC_AST_NAMES_PREDECLARED_H_

#include <cstdint>
#include <optional>
#include <string_view>

#include "src/ast/names/enumerants.h"
#include "src/ast/names/prefix.h"
#include "src/ast/op.h"
#include "src/ast/types/type.h"
#include "src/base/arena.h"

namespace umber::ast {

enum class Keyword : uint8_t {
  kNone,
  kReserved,  // A reserved word, or a name that starts with two underscores.
  kUnderscore,
#define KEYWORD(Name, spelling) k##Name,
#include "src/ast/names/keywords.def"
};
inline constexpr std::string_view kKeywordNames[] = {
    "",
    "",
    "_",
#define KEYWORD(Name, spelling) spelling,
#include "src/ast/names/keywords.def"
};

// Each says which fields of `Predeclared` it sets.
enum class Denotes : uint8_t {
  kNothing,
  kType,    // `type`: a scalar, a sampler, or an alias such as vec3f.
  kVector,  // `rows`; `columns` is 1.
  kMatrix,  // `rows` and `columns`.
  kArray,
  kAtomic,
  kPointer,
  kBuffer,
  kTexture,          // `texture` and `dimension`, whether or not it takes a template list.
  kAddressSpace,     // `space`.
  kAccess,           // `access`.
  kTexelFormat,      // `format`.
  kBuiltinFunction,  // `op`.
  kBindingArray,
  kSubgroupMatrix,   // `value` is its `MatrixUse`.
  kMatrixComponent,  // `type`: i8 or u8.
  kMajorness,        // `value` is 1 for col_major.
  kRayStruct,        // `value` is its `RayStruct`.
  kConstant,         // `value`, a u32.
};

struct Predeclared {
  std::string_view name = {};
  Keyword keyword = Keyword::kNone;
  Denotes denotes = Denotes::kNothing;
  Op op = Op::kNone;
  uint8_t rows = 0;
  uint8_t columns = 0;
  TextureKind texture = TextureKind::kSampled;
  TextureDimension dimension = TextureDimension::k2d;
  AddressSpace space = AddressSpace::kNone;
  Access access = Access::kNone;
  TexelFormat format = TexelFormat::kNone;
  uint16_t value = 0;
  std::optional<Extension> extension = {};  // Of a type or constant that belongs to one.
  const Type* type = nullptr;

  // Whether to offer it to an author who has not asked for any extension.
  constexpr bool IsStandard() const {
    return denotes != Denotes::kNothing && (!extension || ExtensionSet::Default().Has(*extension));
  }
};

// `name` is not empty. One that is not predeclared gets a row with an empty name.
const Predeclared& FindPredeclared(std::string_view name);
const Predeclared& FindPredeclared(std::string_view name, NamePrefix prefix);

// Keywords and reserved words included.
List<Predeclared> AllPredeclared();

}  // namespace umber::ast

#endif  // UMBER_SRC_AST_NAMES_PREDECLARED_H_

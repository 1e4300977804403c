// SPDX-License-Identifier: Apache-2.0
//
// The table of predeclared names and its hash index, both built by the C++ compiler.
#include "src/ast/names/predeclared.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string_view>

#include "src/ast/names/enumerants.h"
#include "src/ast/names/prefix.h"
#include "src/ast/op.h"
#include "src/ast/types/type.h"
#include "src/ast/types/type_table.h"
#include "src/base/arena.h"

namespace umber::ast {
namespace {

// clang-format off
constexpr std::string_view kReservedWords[] = {
    "NULL", "Self", "abstract", "active", "alignas", "alignof", "as", "asm", "asm_fragment",
    "async", "attribute", "auto", "await", "become", "cast", "catch", "class", "co_await",
    "co_return", "co_yield", "coherent", "column_major", "common", "compile",
    "compile_fragment", "concept", "const_cast", "consteval", "constexpr", "constinit", "crate",
    "debugger", "decltype", "delete", "demote", "demote_to_helper", "do", "dynamic_cast",
    "enum", "explicit", "export", "extends", "extern", "external", "fallthrough", "filter",
    "final", "finally", "friend", "from", "fxgroup", "get", "goto", "groupshared", "highp",
    "impl", "implements", "import", "inline", "instanceof", "interface", "layout", "lowp",
    "macro", "macro_rules", "match", "mediump", "meta", "mod", "module", "move", "mut",
    "mutable", "namespace", "new", "nil", "noexcept", "noinline", "nointerpolation",
    "non_coherent", "noncoherent", "noperspective", "null", "nullptr", "of", "operator",
    "package", "packoffset", "partition", "pass", "patch", "pixelfragment", "precise",
    "precision", "premerge", "priv", "protected", "pub", "public", "readonly", "ref",
    "regardless", "register", "reinterpret_cast", "require", "resource", "restrict", "self",
    "set", "shared", "sizeof", "smooth", "snorm", "static", "static_assert", "static_cast",
    "std", "subroutine", "super", "target", "template", "this", "thread_local", "throw",
    "trait", "try", "type", "typedef", "typeid", "typename", "typeof", "union", "unless",
    "unorm", "unsafe", "unsized", "use", "using", "varying", "virtual", "volatile", "wgsl",
    "where", "with", "writeonly", "yield"};

// Each is followed by its aliases: i, u, f and h for vectors, f and h for matrices.
constexpr std::string_view kVectorNames[3][5] = {
    {"vec2", "vec2i", "vec2u", "vec2f", "vec2h"},
    {"vec3", "vec3i", "vec3u", "vec3f", "vec3h"},
    {"vec4", "vec4i", "vec4u", "vec4f", "vec4h"}};
constexpr std::string_view kMatrixNames[9][3] = {
    {"mat2x2", "mat2x2f", "mat2x2h"}, {"mat2x3", "mat2x3f", "mat2x3h"},
    {"mat2x4", "mat2x4f", "mat2x4h"}, {"mat3x2", "mat3x2f", "mat3x2h"},
    {"mat3x3", "mat3x3f", "mat3x3h"}, {"mat3x4", "mat3x4f", "mat3x4h"},
    {"mat4x2", "mat4x2f", "mat4x2h"}, {"mat4x3", "mat4x3f", "mat4x3h"},
    {"mat4x4", "mat4x4f", "mat4x4h"}};
// After the first, each is the next bit.
constexpr std::string_view kRayFlags[] = {
    "RAY_FLAG_NONE", "RAY_FLAG_FORCE_OPAQUE", "RAY_FLAG_FORCE_NO_OPAQUE",
    "RAY_FLAG_TERMINATE_ON_FIRST_HIT", "RAY_FLAG_SKIP_CLOSEST_HIT_SHADER",
    "RAY_FLAG_CULL_BACK_FACING", "RAY_FLAG_CULL_FRONT_FACING", "RAY_FLAG_CULL_OPAQUE",
    "RAY_FLAG_CULL_NO_OPAQUE", "RAY_FLAG_SKIP_TRIANGLES", "RAY_FLAG_SKIP_AABBS"};
constexpr std::string_view kIntersectionKinds[] = {
    "RAY_QUERY_INTERSECTION_NONE", "RAY_QUERY_INTERSECTION_TRIANGLE",
    "RAY_QUERY_INTERSECTION_GENERATED", "RAY_QUERY_INTERSECTION_AABB"};
// clang-format on

// An index into `kRows` for each hash value; 0 is free.
constexpr uint32_t kIndexBits = 11;
constexpr uint32_t kIndexSize = 1U << kIndexBits;

constexpr size_t FirstProbe(NamePrefix prefix, size_t size) {
  const uint64_t hash = (prefix.low + prefix.high * 3 + size) * 0x9E3779B97F4A7C15U;
  return static_cast<size_t>(hash >> (64 - kIndexBits));
}

struct PredeclaredRows {
  constexpr PredeclaredRows() {
    for (size_t i = static_cast<size_t>(Keyword::kUnderscore); i < std::size(kKeywordNames); ++i) {
      Add({.name = kKeywordNames[i], .keyword = static_cast<Keyword>(i)});
    }
    for (const std::string_view word : kReservedWords) {
      Add({.name = word, .keyword = Keyword::kReserved});
    }
    AddPlainTypes();
    AddTextures();
    AddEnumerants();
    AddNativeNames();
    using enum Extension;
#define BUILTIN(Name, spelling, flags, extension, ...) AddBuiltin(spelling, Op::k##Name, extension);
#include "src/ast/builtins.def"
  }

  constexpr void Add(const Predeclared& row) { rows[count++] = row; }
  constexpr void AddType(std::string_view name, const Type* type,
                         std::optional<Extension> extension = {}) {
    Add({.name = name, .denotes = Denotes::kType, .extension = extension, .type = type});
  }
  constexpr void AddBuiltin(std::string_view name, Op op, std::optional<Extension> extension) {
    if (name[0] < 'a' || name[0] > 'z') return;  // It is an operator.
    Add({.name = name, .denotes = Denotes::kBuiltinFunction, .op = op, .extension = extension});
  }

  constexpr void AddPlainTypes() {
    AddType("bool", kBoolType);
    AddType("i32", kI32Type);
    AddType("u32", kU32Type);
    AddType("f32", kF32Type);
    AddType("f16", kF16Type, Extension::kF16);
    AddType("sampler", kSamplerType);
    AddType("sampler_comparison", kComparisonSamplerType);
    Add({.name = "array", .denotes = Denotes::kArray});
    Add({.name = "atomic", .denotes = Denotes::kAtomic});
    Add({.name = "ptr", .denotes = Denotes::kPointer});
    Add({.name = "buffer", .denotes = Denotes::kBuffer});
    constexpr TypeKind kAliased[] = {TypeKind::kI32, TypeKind::kU32, TypeKind::kF32};
    for (uint8_t height = 2; height <= 4; ++height) {
      const auto& vector = kVectorNames[height - 2];
      Add({.name = vector[0], .denotes = Denotes::kVector, .rows = height, .columns = 1});
      for (size_t i = 0; i < 3; ++i) AddType(vector[i + 1], Shaped(kAliased[i], height));
      AddType(vector[4], Shaped(TypeKind::kF16, height), Extension::kF16);
      for (uint8_t width = 2; width <= 4; ++width) {
        const auto& matrix = kMatrixNames[(width - 2) * 3 + height - 2];
        Add({.name = matrix[0], .denotes = Denotes::kMatrix, .rows = height, .columns = width});
        AddType(matrix[1], Shaped(TypeKind::kF32, height, width));
        AddType(matrix[2], Shaped(TypeKind::kF16, height, width), Extension::kF16);
      }
    }
  }

  constexpr void AddTextures() {
    using enum TextureKind;
    using enum TextureDimension;
    const auto add = [this](std::string_view name, TextureKind kind, TextureDimension dimension) {
      Add({.name = name, .denotes = Denotes::kTexture, .texture = kind, .dimension = dimension});
    };
    add("texture_1d", kSampled, k1d);
    add("texture_2d", kSampled, k2d);
    add("texture_2d_array", kSampled, k2dArray);
    add("texture_3d", kSampled, k3d);
    add("texture_cube", kSampled, kCube);
    add("texture_cube_array", kSampled, kCubeArray);
    add("texture_multisampled_2d", kMultisampled, k2d);
    add("texture_depth_2d", kDepth, k2d);
    add("texture_depth_2d_array", kDepth, k2dArray);
    add("texture_depth_cube", kDepth, kCube);
    add("texture_depth_cube_array", kDepth, kCubeArray);
    add("texture_depth_multisampled_2d", kDepthMultisampled, k2d);
    add("texture_storage_1d", kStorage, k1d);
    add("texture_storage_2d", kStorage, k2d);
    add("texture_storage_2d_array", kStorage, k2dArray);
    add("texture_storage_3d", kStorage, k3d);
    add("texture_external", kExternal, k2d);
  }

  constexpr void AddEnumerants() {
    for (size_t i = 1; i < static_cast<size_t>(AddressSpace::kHandle); ++i) {
      Add({.name = kAddressSpaceNames[i],
           .denotes = Denotes::kAddressSpace,
           .space = static_cast<AddressSpace>(i)});
    }
    for (size_t i = 1; i < std::size(kAccessNames); ++i) {
      Add({.name = kAccessNames[i], .denotes = Denotes::kAccess, .access = static_cast<Access>(i)});
    }
    for (size_t i = 1; i < std::size(kTexelFormatNames); ++i) {
      Add({.name = kTexelFormatNames[i],
           .denotes = Denotes::kTexelFormat,
           .format = static_cast<TexelFormat>(i)});
    }
  }

  // Those of the extensions that native engines have.
  constexpr void AddNativeNames() {
    using enum Extension;
    const auto add = [this](Extension extension, Denotes denotes, std::string_view name, auto value,
                            const Type* type = nullptr) {
      Add({.name = name,
           .denotes = denotes,
           .value = static_cast<uint16_t>(value),
           .extension = extension,
           .type = type});
    };
    AddType("i64", Shaped(TypeKind::kI64), kShaderInt64);
    AddType("u64", Shaped(TypeKind::kU64), kShaderInt64);
    AddType("f64", Shaped(TypeKind::kF64), kShaderF64);
    add(kSizedBindingArray, Denotes::kBindingArray, "binding_array", 0);

    for (size_t use = 0; use < std::size(kSubgroupMatrixNames); ++use)
      add(kSubgroupMatrix, Denotes::kSubgroupMatrix, kSubgroupMatrixNames[use], use);
    add(kSubgroupMatrix, Denotes::kMatrixComponent, "i8", 0, Opaque(TypeKind::kI8));
    add(kSubgroupMatrix, Denotes::kMatrixComponent, "u8", 0, Opaque(TypeKind::kU8));
    add(kSubgroupMatrix, Denotes::kMajorness, "row_major", 0);
    add(kSubgroupMatrix, Denotes::kMajorness, "col_major", 1);

    AddType("acceleration_structure", kAccelerationStructureType, kWgpuRayQuery);
    AddType("ray_query", kRayQueryType, kWgpuRayQuery);
    add(kWgpuRayQuery, Denotes::kRayStruct, "RayDesc", RayStruct::kDesc);
    add(kWgpuRayQuery, Denotes::kRayStruct, "RayIntersection", RayStruct::kIntersection);
    for (size_t i = 0; i < std::size(kRayFlags); ++i)
      add(kWgpuRayQuery, Denotes::kConstant, kRayFlags[i], 1U << i >> 1);
    for (size_t i = 0; i < std::size(kIntersectionKinds); ++i)
      add(kWgpuRayQuery, Denotes::kConstant, kIntersectionKinds[i], i);
  }

  Predeclared rows[kIndexSize / 2] = {};
  size_t count = 1;  // The first row stands for every other name.
};

constexpr auto kRows = [] {
  constexpr PredeclaredRows kAll;
  std::array<Predeclared, kAll.count> rows;
  for (size_t i = 0; i < rows.size(); ++i) rows[i] = kAll.rows[i];
  return rows;
}();

constexpr auto kRowIndex = [] {
  std::array<uint16_t, kIndexSize> index = {};
  for (size_t row = 1; row < kRows.size(); ++row) {
    size_t probe = FirstProbe(NamePrefix::Of(kRows[row].name), kRows[row].name.size());
    while (index[probe] != 0) probe = (probe + 1) % kIndexSize;
    index[probe] = static_cast<uint16_t>(row);
  }
  return index;
}();

}  // namespace

const Predeclared& FindPredeclared(std::string_view name, NamePrefix prefix) {
  for (size_t probe = FirstProbe(prefix, name.size());; probe = (probe + 1) % kIndexSize) {
    if (kRowIndex[probe] == 0) return kRows[0];
    // Names are short, and most that differ do so at once, so a loop beats a call to memcmp.
    const Predeclared& row = kRows[kRowIndex[probe]];
    if (row.name.size() == name.size() &&
        std::mismatch(name.begin(), name.end(), row.name.begin()).first == name.end()) {
      return row;
    }
  }
}

const Predeclared& FindPredeclared(std::string_view name) {
  return FindPredeclared(name, NamePrefix::Of(name));
}

List<Predeclared> AllPredeclared() { return List<Predeclared>(kRows).subspan(1); }

}  // namespace umber::ast

// SPDX-License-Identifier: Apache-2.0
#include "fuzzers/patterns.h"

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

namespace umber::fuzz {
namespace {

// Any word of a row may be tried in place of another.
constexpr const char* kLikeWords[] = {
    "i32 u32 f32 f16 i64 u64 f64 bool vec2f vec3f vec4f vec3i vec3u vec4u vec3h mat3x2f mat4x3f "
    "mat3x3h",
    "ray_query acceleration_structure RayDesc RayIntersection",
    "subgroup_matrix_left subgroup_matrix_right subgroup_matrix_result",
    "row_major col_major i8 u8",
    "rayQueryProceed rayQueryTerminate rayQueryConfirmIntersection "
    "rayQueryGetCandidateIntersection rayQueryGetCommittedIntersection "
    "rayQueryGenerateIntersection",
    "subgroupMatrixScalarAdd subgroupMatrixScalarSubtract subgroupMatrixScalarMultiply",
    "subgroupMatrixMultiply subgroupMatrixMultiplyAccumulate subgroupMatrixLoad "
    "subgroupMatrixStore",
    "force less_equal greater_equal unchanged",
    "textureAtomicAdd textureAtomicMax textureAtomicXor textureStore",
    "textureAtomicMin textureAtomicAnd textureAtomicOr",
    "barycentric barycentric_no_perspective view_index draw_index",
    "vec2 vec3 vec4 array atomic binding_array mat2x2 mat3x3 mat2x4",
    "let var const override",
    "function private workgroup uniform storage immediate",
    "read write read_write",
    "break continue return discard",
    "vertex fragment compute must_use invariant",
    "location id size align group binding blend_src",
    "flat linear perspective center centroid sample first either",
    "position frag_depth sample_mask sample_index front_facing vertex_index instance_index",
    "local_invocation_id local_invocation_index num_workgroups subgroup_size primitive_index",
    "texture_1d texture_2d texture_2d_array texture_3d texture_cube texture_multisampled_2d",
    "texture_depth_2d texture_depth_cube texture_depth_2d_array texture_external",
    "rgba8unorm bgra8unorm r32float r32uint rg32sint rgba16float r8unorm r64uint",
    "textureSample textureSampleBias textureSampleLevel textureLoad textureGather",
    "abs sign floor fract sqrt log normalize dpdx countOneBits firstLeadingBit subgroupAdd",
    "min max pow step atan2 dot distance ldexp",
    "clamp mix fma smoothstep select extractBits",
    "atomicAdd atomicMax atomicXor atomicExchange atomicStore",
    "workgroupBarrier storageBarrier textureBarrier",
    "0 1 2 3 4 7 16 31 32 255 65536 2147483647 4294967295 0u 1u 4u 32u 1i 1f 1h 1li 1lu 1lf 1e38",
};

Patterns Variables() {
  return {"`\nvar<private> `: ?;", "`\nvar<workgroup> `: ?;", "`\n' var<storage, read_write> `: ?;",
          "`[1]\nvar<workgroup> `: array<?, `n>; override `n = 2;",
          "`.b[arrayLength(&`.b)]\n' var<storage, read_write> `: `S; "
          "struct `S { @size(20) a: u32, b: array<?> }"};
}

Patterns Reroutes() {
  Patterns patterns = Variables();
  patterns.insert(
      patterns.end(),
      {"`\n' var<uniform> `: ?;",
       "`[`f()]\n' var<uniform> `: array<?, 3>; fn `f() -> i32 { return 3; }",
       "`\nvar<immediate> `: ?;", "`\noverride `: ? = $;", "`\nconst ` = $;",
       "`($).a\nstruct ` { a: ? }", "workgroupUniformLoad(&`)\nvar<workgroup> `: ?;",
       "`($)\nvar<private> `v: ?; fn `(x: ?) -> ? { let old = `v; `v = x; return old; }",
       "`($)\nfn `(x: ?) -> ? { loop { if true { discard; } else { return x; } } }",
       "`(&`v[1])\n' var<storage> `v: array<?>; fn `(p: ptr<storage, ?>) -> ? { return *p; }",
       "`(&`v[1], $)\nvar<private> `v: array<?, 2>; "
       "fn `(p: ptr<private, ?>, x: ?) -> ? { *p = x; return *p; }",
       "*bufferView<?>(&`, 16)\n' var<storage> `: buffer;"});
  return patterns;
}

Patterns Values(const ast::Type& type) {
  if (type.kind > ast::TypeKind::kVector) return {"#", "?()", "array($, #)[1]"};
  Patterns patterns = {"#", "?()", "select($, #, true)", "array($, #)[u32(vec4($).x)]"};
  const auto add = [&](const Patterns& more) {
    patterns.insert(patterns.end(), more.begin(), more.end());
  };
  if (type.IsBool()) {
    add({"!$", "$ & #", "$ == #", "?(all($) && any(#))", "?(any($) || all(#))", "?(true)"});
    return patterns;
  }
  add({"$ + #", "$ - #", "$ * #", "$ / #", "$ % #", "abs($)", "min($, #)", "clamp($, #, #)", "?(1)",
       "?(32)", "?($ < #)", "bitcast<?>($)"});
  if (type.IsInteger()) {
    add({"~$", "$ & #", "$ ^ #", "?(2147483647)", "firstLeadingBit($)", "extractBits($, 30, 2)"});
  } else {
    add({"-$", "modf($).fract", "frexp($).fract", "pow($, #)", "fwidth($)", "?(65504)"});
  }
  if (type.IsScalar()) add({"vec3($).z", "?(u32($) << u32(#))", "?(f32($))", "vec2($)[i32(#)]"});
  return patterns;
}

}  // namespace

Patterns ExpressionPatterns(const ast::Expression& old, bool reroute) {
  if (old.IsPlace()) return reroute ? Variables() : Patterns{"#", "#", "*&$"};
  return reroute ? Reroutes() : Values(*old.type);
}

Patterns NativePatterns(const ast::Expression& old) {
  Patterns patterns = {
      "`[`i].a\n' var<storage, read_write> `: binding_array<`S>; struct `S { a: ? } "
      "var<private> `i: i32;",
      "`[1].a[2]\n' var<storage, read_write> `: binding_array<`S, 2>; struct `S { a: array<?> }"};
  if (old.IsPlace()) return patterns;
  patterns.insert(patterns.end(),
                  {"`[`i].a\n' var<uniform> `: binding_array<`S, 3>; struct `S { a: ? } "
                   "var<private> `i: u32;",
                   "`\nvar<push_constant> `: ?;"});
  if (!old.type->IsScalar()) return patterns;
  patterns.insert(
      patterns.end(),
      {"?(i64($) / i64(#))", "?((u64($) << u32(#)) % 7lu)", "?(f64($) * f64(#))",
       "?(bitcast<vec2u>(f64($)).y)", "?(bitcast<i64>(vec2(u32($), u32(#))))",
       "?(atomicMax(&`, u64($)))\n' var<storage, read_write> `: atomic<u64>;",
       "?(`)\nvar<workgroup> `: atomic<i64>;",
       "?(textureLoad(`[u32($)], vec2(0), 0).x)\n' var `: binding_array<texture_2d<u32>, 4>;",
       "?(`(u32($)))\n' var `t: texture_storage_2d<r32uint, atomic>; "
       "fn `(x: u32) -> u32 { textureAtomicMax(`t, vec2(x), x); return x; }",
       "?(`(f32($)))\n' var `s: acceleration_structure; fn `(t: f32) -> f32 { var q: ray_query; "
       "rayQueryInitialize(&q, `s, RayDesc(0u, 1u, 0.0, t, vec3f(), vec3(t))); "
       "while rayQueryProceed(&q) {} return rayQueryGetCommittedIntersection(&q).t; }"});
  return patterns;
}

Patterns StatementPatterns() {
  return {"",
          "$ #",
          "# $",
          "{ $ } $",
          "if true { $ } else { # }",
          "var ` = false; if ` { # } else if !` { $ } else { return; }",
          "loop { $ }",
          "loop { # continuing { $ break if true; } }",
          "for (var n = 0; n < 4; n++) { $ if n > 1 { continue; } # }",
          "for (var n = 0; n < 4; n++) { if n > 1 { $ continue; } else { break; } }",
          "while true { switch 1 { case 1 { $ continue; } default { # } } break; }",
          "$ return;",
          "$ break;",
          "discard; $",
          "$ workgroupBarrier();"};
}

std::vector<std::string> WordsLike(const std::string& word) {
  for (const char* row : kLikeWords) {
    if (absl::StrContains(absl::StrCat(" ", row, " "), absl::StrCat(" ", word, " "))) {
      return absl::StrSplit(row, ' ');
    }
  }
  return {};
}

}  // namespace umber::fuzz

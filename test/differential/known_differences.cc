// SPDX-License-Identifier: Apache-2.0
#include "test/differential/known_differences.h"

namespace umber::test {
namespace {

constexpr KnownDifference kFromTint[] = {
    {"^Tint.*subgroupMatrixMultiply(Accumulate)?<subgroup_matrix_result",
     "the proposal lets a product name its whole result"},
    {"^Tint.*diagnostic rule 'subgroup_matrix_uniformity'",
     "the proposal's filter has no 'chromium.' before it"},
    {R"(^Tint.*stride argument \(\d+, \d+ bytes\)[^]*vec3)",
     "Tint counts a stride in the size of a vec3, and the proposal in its stride"},
    {"^Tint.*expected builtin value name[^]*@builtin.barycentric(_no_perspective)?\\)",
     "Umber also takes naga's names for barycentrics"},
    {"^Umber.*is the component of a subgroup matrix, not a type", "i8 and u8 are only components"},
    {"^Umber.*a side of a subgroup matrix must be at most", "Umber limits a matrix's sides"},
};

// The first that fits holds.
constexpr KnownDifference kFromNaga[] = {
    {"^Umber.*(a 'ray_query' stays|'ray_query' cannot be in|(hold|type, not) 'ray_query')",
     "a ray query stays in its variable, where Umber keeps its state"},
    {"^Umber.*(a binding array (cannot hold 'binding|has at most)|size of a binding array must be "
     "a "
     "const|out of range for 'binding_array)",
     "naga does not check a binding array's size, nesting or constant index"},
    {"^Umber.*(an atomic texture must be|'atomic' is a type, not an access)",
     "naga takes the access 'atomic' where no builtin can use it"},
    {"^Umber.*(a location cannot hold the 64-bit|an index must be of type .*64')",
     "64-bit types are not indices, inputs or outputs"},
    {"^Umber.*no overload of '(a?(sin|cos|tan)h?|atan2|exp2?|log2?|pow|degrees|radians|modf|frexp|"
     R"(ldexp|dpd\w+|fwidth\w*|\w+(Bits?|Zeros)|subgroup\w+|quad\w+)' takes .*64)",
     "some builtins take no 64-bit types"},
    {"^Umber.*(an atomic must hold .*'f32'|unknown function 'subgroupBarrier')",
     "Umber has no float atomics and no subgroupBarrier"},
    {"^Umber.*the depth has been tested", "a forced early test leaves no use for frag_depth"},
    {R"(^Umber refuses it at line \d+: (?!.*(\b[iuf]64\b|binding.array|ray_query|acceleration|atomic|)"
     "barycentric|view_index|draw_index|early_depth))",
     "naga lacks a rule of WGSL itself"},
    {"^Umber.*(is beyond the range of|immediate data cannot hold arrays|atomics live only in|"
     "no overload of '(bitcast<.*>|textureStore|textureLoad|sign)')",
     "naga lacks a rule of WGSL itself"},

    {"^naga.*(unknown address space: `push_constant`|atomic variables cannot be accessed directly)",
     "only older releases of naga take it"},
    {"^naga[^]*(Override .* is invalid[^]*not a scalar|Cannot apply (the binary op|math function)|"
     "Cannot cast scalar components)",
     "naga has no 64-bit overrides, and evaluates few 64-bit constants"},
    {"^naga[^]*bitcast<(vec2u|[iuf]64)>", "naga's bitcast cannot change a component's width"},
    {"^naga[^]*(Image atomic value is invalid|Abstract types may only appear|Derivatives can only)",
     "naga does not convert an abstract operand"},
    {"^naga[^]*Built-in Barycentric.* more than once",
     "naga takes one kind of barycentrics at most"},
    {"^naga[^]*(can't be passed into functions|is used incorrectly as GlobalUse)",
     "naga cannot pass it to a function"},
    {"^naga[^]*(`return` expression None|identifier: `buffer(View)?`|address space Uniform are not "
     "met|Workgroup size is out of range)",
     "naga lacks a part of WGSL itself"},
};

}  // namespace

std::span<const KnownDifference> DifferencesFromTint() { return kFromTint; }
std::span<const KnownDifference> DifferencesFromNaga() { return kFromNaga; }

}  // namespace umber::test

// SPDX-License-Identifier: Apache-2.0
//
// What Vulkan can do, the options that only it has, and the order of its transforms.

#include "src/base/utf8.h"
#include "src/writer/spirv/module_writer.h"
#include "src/writer/spirv/transforms/transforms.h"
#include "src/writer/text/transforms/transforms.h"

namespace umber::writer {
namespace spirv {
namespace {

// What a SPIR-V string can hold.
bool IsWritable(std::string_view name) {
  return name.size() <= Assembler::kMaxText && name.find('\0') == std::string_view::npos;
}

bool IsUtf8(std::string_view text) {
  while (!text.empty()) {
    const Utf8Character character = DecodeUtf8(text);
    if (!character.valid) return false;
    text.remove_prefix(character.size);
  }
  return true;
}

transform::Capabilities SpirvCapabilities(const Options& options, Diagnostics& diagnostics) {
  const Version version = options.spirv_version;
  if (version != Version{1, 3} && version != Version{1, 4}) {
    diagnostics.Error(kNowhere, "invalid-option",
                      "the SPIR-V version must be 1.3 or 1.4, not {}.{}", version.major,
                      version.minor);
  }
  if (!IsWritable(options.entry_point_name) || !IsWritable(options.file_name)) {
    diagnostics.Error(kNowhere, "invalid-option",
                      "in SPIR-V, a name must have no NUL and at most {} bytes",
                      Assembler::kMaxText);
  }
  if (!IsUtf8(options.entry_point_name)) {
    diagnostics.Error(kNowhere, "invalid-option",
                      "in SPIR-V, the entry point's name must be UTF-8");
  }
  transform::Capabilities capabilities;
  capabilities.language = builtin::Language::kSpirv;
  capabilities.discard_demotes = options.native_discard;
  capabilities.unrolls_cheap_loops = true;
  capabilities.spells_loads = true;
  capabilities.indexes_values = false;
  capabilities.passes_partial_places = false;
  capabilities.zeroes_workgroup_memory = options.native_workgroup_init;
  capabilities.packed_dot = options.native_packed_dot;
  capabilities.spec_constants = options.spec_constants;
  capabilities.has_f16_io = options.native_f16_io;
  capabilities.has_buffer_arrays = true;
  capabilities.has_unsized_arrays = true;
  capabilities.arrays_span_bindings = false;
  capabilities.has_color_inputs = true;
  capabilities.has_draw_index = true;
  return capabilities;
}

// clang-format off
constexpr auto kOrder = transform::OrderWith({
    // It asks for stage inputs.
    {"subgroup-lanes", AddSubgroupLanes, {.before = {"interface-variables"}}},
    // It takes inputs before they become variables, and its reads need no clamp.
    {"color-inputs", AddColorInputs, {.after = {"texel-clamps"}, .before = {"interface-variables"}}},
    // The layer that it passes on must have its clamp.
    {"compare-by-gather", AddCompareByGather,
     {.after = {"sampling-clamps"}, .before = {"builtin-expansions"}}},
    // It must see the call before that becomes a `clamp`.
    {"saturate-f16-by-min-max", AddSaturateF16ByMinMax, {.before = {"builtin-expansions"}}},
    // Its loops are finite and its places are whole, so it needs only arithmetic to follow.
    {"zeroing-loops", transform::AddZeroingLoops,
     {.after = {"loop-bounds"}, .before = {"builtin-expansions"}}},
    // Zeroing stores to atomics too.
    {"atomic-store-by-exchange", AddAtomicStoreByExchange, {.after = {"workgroup-zeroing"}}},
    // Its tests may be for zero.
    {"wide-switch-as-ifs", AddWideSwitchAsIfs, {.before = {"zero-test-by-less"}}},
    // These two must see the operations that expansions and guards make.
    {"float-sign-by-bits", AddFloatSignByBits, {.after = {"builtin-expansions"}}},
    {"zero-test-by-less", AddZeroTestByLess, {.after = {"integer-guards", "loop-bounds"}}},
    // It must see every call, those of generated functions too.
    {"matrices-by-pointer", AddMatricesByPointer, {.after = {"external-textures"}}},
    // Each clause is a level of nesting, and lavapipe goes wrong past 80. It builds statements anew,
    // so no transform that looks at those may follow it.
    {"else-if-chains", text::AddElseIfChains<32>, {.after = {"wide-switch-as-ifs"}}},
    // It must be last: it builds loops anew, which no other transform may see twice.
    {"single-return", AddSingleReturn},
});
// clang-format on
static_assert(kOrder.back().name == "single-return");

void WriteSpirv(const Job& job) { ModuleWriter(job).Write(); }

}  // namespace
}  // namespace spirv

constinit const Backend kSpirv = {spirv::SpirvCapabilities, spirv::WriteSpirv, spirv::kOrder};

}  // namespace umber::writer

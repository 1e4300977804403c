// SPDX-License-Identifier: Apache-2.0
//
// Times a matrix product on the Vulkan device, plain and with subgroup matrices. Then times the
// workarounds that are on by default, on kernels that do little but what they rewrite. For the cost
// of guards, see tools/kernels.
//
// Usage: umber-kernel-benchmark FOLDER [DIVISOR]
// FOLDER holds the kernels of samples/shaders. DIVISOR shrinks each side of the work, for a CPU.

#include <algorithm>
#include <array>
#include <cstdio>
#include <stdexcept>
#include <string>
#include <vector>

#include "test/harness/system.h"
#include "test/harness/vulkan/recorder.h"
#include "umber/generate.h"

namespace umber::test {
namespace {

constexpr int kRounds = 9;
constexpr int kDispatches = 10;

constexpr size_t kUniformBytes = 4096;

// Binding 0 starts with `shape`, and the others are storage buffers of `bytes` each.
struct Kernel {
  std::string name;
  std::array<uint32_t, 4> shape;
  std::array<uint32_t, 2> workgroups;
  size_t bytes;
};

struct Variant {
  const char* name;
  Options options;
};

std::vector<Variant> Variants() {
  const Options unchecked = {.disable_robustness = true,
                             .disable_workgroup_init = true,
                             .disable_integer_guards = true,
                             .disable_loop_bounds = true};
  return {{"checks off", unchecked}, {"safe", {}}};
}

// Returns the layout of a pipeline that uses the set.
VkPipelineLayout BindBuffers(VulkanRecorder& recorder, const Kernel& kernel, const Output& output) {
  std::vector<VkDescriptorSetLayoutBinding> bindings;
  std::vector<VkDescriptorPoolSize> sizes;
  for (const Slot& slot : output.slots) {
    const VkDescriptorType type = slot.kind == SlotKind::kUniformBuffer
                                      ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
                                      : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    bindings.push_back({slot.target.binding, type, 1, VK_SHADER_STAGE_COMPUTE_BIT});
    sizes.push_back({type, 1});
  }
  VkDescriptorSetLayout set_layout =
      UMBER_VK_CREATE(recorder, DescriptorSetLayout, DESCRIPTOR_SET_LAYOUT,
                      .bindingCount = Count(bindings), .pBindings = bindings.data());
  const VkDescriptorSetAllocateInfo request = {
      .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
      .descriptorPool = UMBER_VK_CREATE(recorder, DescriptorPool, DESCRIPTOR_POOL, .maxSets = 1,
                                        .poolSizeCount = Count(sizes), .pPoolSizes = sizes.data()),
      .descriptorSetCount = 1,
      .pSetLayouts = &set_layout};
  VkDescriptorSet set = VK_NULL_HANDLE;
  Check(vkAllocateDescriptorSets(recorder.device(), &request, &set), "vkAllocateDescriptorSets");

  for (const VkDescriptorSetLayoutBinding& binding : bindings) {
    constexpr uint32_t kOne = 0x3F800000;
    const size_t head = binding.binding == 0 ? sizeof(kernel.shape) : 0;
    VkBuffer buffer = recorder.MakeDeviceBuffer(head != 0 ? kUniformBytes : kernel.bytes);
    if (head != 0) vkCmdUpdateBuffer(recorder.commands(), buffer, 0, head, kernel.shape.data());
    vkCmdFillBuffer(recorder.commands(), buffer, head, VK_WHOLE_SIZE, kOne);
    const VkDescriptorBufferInfo range = {buffer, 0, VK_WHOLE_SIZE};
    const VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                        .dstSet = set,
                                        .dstBinding = binding.binding,
                                        .descriptorCount = 1,
                                        .descriptorType = binding.descriptorType,
                                        .pBufferInfo = &range};
    vkUpdateDescriptorSets(recorder.device(), 1, &write, 0, nullptr);
  }
  VkPipelineLayout layout = UMBER_VK_CREATE(recorder, PipelineLayout, PIPELINE_LAYOUT,
                                            .setLayoutCount = 1, .pSetLayouts = &set_layout);
  vkCmdBindDescriptorSets(recorder.commands(), VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0, 1, &set,
                          0, nullptr);
  return layout;
}

// The least time of each variant, in the device's ticks. They take turns, on the same buffers.
std::vector<uint64_t> Time(const Program& program, const Kernel& kernel,
                           const std::vector<Variant>& variants) {
  VulkanRecorder recorder(VulkanDevice::Get());
  VkPipelineLayout layout = BindBuffers(recorder, kernel, Generate(program));
  std::vector<VkPipeline> pipelines;
  pipelines.reserve(variants.size());
  for (const Variant& variant : variants) {
    const Output output = Generate(program, variant.options);
    if (!output.ok) throw std::runtime_error("a variant does not compile");
    pipelines.push_back(recorder.MakeComputePipeline(recorder.MakeStage(output), layout));
  }

  std::vector<uint64_t> stamps(kRounds * variants.size() + 1);
  VkQueryPool queries =
      UMBER_VK_CREATE(recorder, QueryPool, QUERY_POOL, .queryType = VK_QUERY_TYPE_TIMESTAMP,
                      .queryCount = Count(stamps));
  vkCmdResetQueryPool(recorder.commands(), queries, 0, Count(stamps));
  recorder.Barrier();
  for (uint32_t turn = 0; turn < stamps.size(); ++turn) {
    vkCmdWriteTimestamp(recorder.commands(), VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, queries, turn);
    vkCmdBindPipeline(recorder.commands(), VK_PIPELINE_BIND_POINT_COMPUTE,
                      pipelines[turn % pipelines.size()]);
    for (int i = 0; i < kDispatches; ++i) {
      vkCmdDispatch(recorder.commands(), kernel.workgroups[0], kernel.workgroups[1], 1);
      recorder.Barrier();
    }
  }
  recorder.Submit();
  Check(vkGetQueryPoolResults(recorder.device(), queries, 0, Count(stamps),
                              stamps.size() * sizeof(uint64_t), stamps.data(), sizeof(uint64_t),
                              VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
        "vkGetQueryPoolResults");

  std::vector<uint64_t> least(variants.size(), UINT64_MAX);
  for (size_t turn = 0; turn + 1 < stamps.size(); ++turn) {
    uint64_t& best = least[turn % variants.size()];
    best = std::min(best, (stamps[turn + 1] - stamps[turn]) / kDispatches);
  }
  return least;
}

void Report(const Kernel& kernel, const std::string& source, const std::vector<Variant>& variants) {
  const Program program = Program::Parse(source, {.allowed_extensions = ExtensionSet::All()});
  if (!Generate(program).ok) throw std::runtime_error("cannot read or compile " + kernel.name);
  const std::vector<uint64_t> ticks = Time(program, kernel, variants);
  for (size_t i = 0; i < variants.size(); ++i) {
    std::printf("%-8s%-24s%12.0f ticks %+6.1f%%\n", kernel.name.c_str(), variants[i].name,
                static_cast<double>(ticks[i]),
                100 * (static_cast<double>(ticks[i]) / static_cast<double>(ticks[0]) - 1));
  }
}

void TimeMatrixProduct(const std::string& folder, uint32_t divisor) {
  const uint32_t side = 2048 / divisor;
  Report({"matmul", {side, side, side}, {side / 16, side / 16}, size_t{4} * side * side},
         ReadFile(folder + "/matmul.wgsl").value_or(""), Variants());
}

// The same product as that of "matmul", with operands of f16. A CPU takes minutes to compile it.
void TimeSubgroupMatrices(const std::string& folder) {
  if (!VulkanDevice::Get().HasExtension("SPV_KHR_cooperative_matrix")) return;
  const uint32_t side = 2048;
  Report({"shared", {side, side, side}, {side / 64, side / 64}, size_t{4} * side * side},
         ReadFile(folder + "/../native_shaders/matmul_subgroup.wgsl").value_or(""), Variants());
}

// `step` is the body of a function from the invocation `i`, the round `k` and `v` to the next `v`.
struct WorkaroundKernel {
  const char* name;
  const char* workaround;
  const char* step;
};

constexpr WorkaroundKernel kWorkaroundKernels[] = {
    {"lanes", "whole_vector_loads", "return v + p.list[k % 128].y;"},
    {"picks", "whole_vector_loads", "return v + p.list[k % 128][(i + k) % 4];"},
    {"turns", "uniform_matrix_columns", "return p.turns[k % 32] * v * 0.3;"},
    {"search", "single_return",
     "for (var j = 0u; j < 8; j++) { if (((i ^ k) >> j) & 3) == 0 { return v + p.list[j].xyz; } }"
     "return v * 0.5;"},
    {"signed", "unsigned_arithmetic", "return v + f32(abs(i32(i) * i32(k) - i32(p.rounds.y)));"},
};

void TimeWorkarounds(uint32_t divisor) {
  const uint32_t workgroups = std::max(16384 / divisor / divisor, 1U);
  for (const auto& [name, workaround, step] : kWorkaroundKernels) {
    const std::string source = std::string(R"(
      struct P { rounds: vec4u, list: array<vec4f, 128>, turns: array<mat3x3f, 32> }
      @group(0) @binding(0) var<uniform> p: P;
      @group(0) @binding(1) var<storage, read_write> out: array<vec3f>;
      @compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
        var v = vec3f(id);
        for (var k = 0u; k < p.rounds.x; k++) { v = next(id.x, k, v); }
        out[id.x] = v;
      }
      fn next(i: u32, k: u32, v: vec3f) -> vec3f { )") +
                               step + " }";
    Report(
        {name, {256}, {workgroups, 1}, size_t{1024} * workgroups}, source,
        {{"none", {.workarounds = {"none"}}}, {workaround, {.workarounds = {"none", workaround}}}});
  }
}

}  // namespace
}  // namespace umber::test

int main(int argc, char** argv) {
  try {
    if (argc < 2) throw std::runtime_error("usage: umber-kernel-benchmark FOLDER [DIVISOR]");
    const auto divisor =
        static_cast<uint32_t>(argc > 2 ? std::clamp(std::stoi(argv[2]), 1, 128) : 1);
    umber::test::TimeMatrixProduct(argv[1], divisor);
    if (divisor == 1) umber::test::TimeSubgroupMatrices(argv[1]);
    umber::test::TimeWorkarounds(divisor);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
  return 0;
}

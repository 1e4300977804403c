// SPDX-License-Identifier: Apache-2.0
//
// The part of tools/kernels that talks to Vulkan; docs/kernels.md gives the method. It reads a job
// as JSON. For each kernel, it compiles several SPIR-V modules, runs them on the same buffers, and
// prints a line of JSON with their times and how far their results are from the first module's.

#include <algorithm>
#include <array>
#include <bit>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <exception>
#include <iostream>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "absl/strings/escaping.h"
#include "nlohmann/json.hpp"
#include "test/harness/system.h"
#include "test/harness/vulkan/recorder.h"

namespace umber::test {
namespace {

using Json = nlohmann::json;

constexpr uint32_t kDispatchesPerRound = 5;
constexpr uint32_t kSampledWorkgroups = 8;
constexpr double kNotComparable = 1e30;  // JSON has no infinity.

struct KernelBuffer {
  VkDescriptorSetLayoutBinding binding;
  size_t size;
  std::string pattern;  // Repeated to fill the buffer.
  bool is_output;
  bool is_half;
  VkBuffer handle = VK_NULL_HANDLE;
  MappedBuffer initial;
  MappedBuffer result;
};

float ValueAt(const Bytes& bytes, size_t offset, bool is_half) {
  uint32_t bits = 0;
  std::memcpy(&bits, &bytes[offset], is_half ? 2 : 4);
  if (!is_half) return std::bit_cast<float>(bits);
  if ((bits & 0x7C00) == 0x7C00) return NAN;
  return std::bit_cast<float>((bits & 0x8000) << 16 | (bits & 0x7FFF) << 13) * 0x1p112F;
}

// The greatest difference, as a share of the greatest expected value.
double Difference(const Bytes& expected, const Bytes& actual, bool is_half) {
  if (expected == actual) return 0;
  float greatest = 0;
  float difference = 0;
  for (size_t i = 0; i < expected.size(); i += is_half ? 2 : 4) {
    const float value = ValueAt(expected, i, is_half);
    const float error = std::abs(value - ValueAt(actual, i, is_half));
    if (!std::isfinite(error)) return kNotComparable;
    greatest = std::max(greatest, std::abs(value));
    difference = std::max(difference, error);
  }
  return greatest == 0 ? kNotComparable : difference / greatest;
}

// Whether the result is worth comparing: the kernel changed the buffer, and the numbers around the
// first change are finite.
bool IsTelling(const KernelBuffer& buffer, const Bytes& result) {
  constexpr size_t kBytesLookedAt = 4096;
  const size_t step = buffer.is_half ? 2 : 4;
  const std::string& pattern = buffer.pattern;
  size_t start = 0;
  while (start < result.size() &&
         std::memcmp(&result[start], pattern.data(),
                     std::min(pattern.size(), result.size() - start)) == 0) {
    start += pattern.size();
  }
  for (size_t i = start; i < std::min(result.size(), start + kBytesLookedAt); i += step) {
    if (!std::isfinite(ValueAt(result, i, buffer.is_half))) return false;
  }
  return start < result.size();
}

class KernelRun {
 public:
  KernelRun(const VulkanDevice& device, const Json& kernel, bool is_small)
      : device_(device), owner_(device), workgroups_(kernel.at("workgroups")), is_small_(is_small) {
    std::vector<VkDescriptorSetLayoutBinding> bindings;
    for (const Json& buffer : kernel.at("buffers")) {
      bindings.push_back({buffer.at("binding"),
                          buffer.at("role") == "uniform" ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
                                                         : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                          1, VK_SHADER_STAGE_COMPUTE_BIT});
      buffers_.push_back({bindings.back(), buffer.at("size"),
                          absl::HexStringToBytes(buffer.at("pattern").get<std::string>()),
                          buffer.at("role") == "output", buffer.at("is_half")});
    }
    set_layout_ = UMBER_VK_CREATE(owner_, DescriptorSetLayout, DESCRIPTOR_SET_LAYOUT,
                                  .bindingCount = Count(bindings), .pBindings = bindings.data());
    layout_ = UMBER_VK_CREATE(owner_, PipelineLayout, PIPELINE_LAYOUT, .setLayoutCount = 1,
                              .pSetLayouts = &set_layout_);
  }

  // Returns the microseconds that the driver took, from SPIR-V to a pipeline.
  double Compile(const std::string& path) {
    const std::string bytes = ReadFile(path).value_or("");
    if (bytes.empty() || bytes.size() % 4 != 0) throw std::runtime_error(path + " is not SPIR-V");
    Output output;
    output.stage = Stage::kCompute;
    output.entry_point = "main";
    output.spirv.resize(bytes.size() / 4);
    std::memcpy(output.spirv.data(), bytes.data(), bytes.size());

    const auto start = std::chrono::steady_clock::now();
    const VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .flags = is_small_ ? VkPipelineCreateFlags{VK_PIPELINE_CREATE_DISPATCH_BASE} : 0,
        .stage = owner_.MakeStage(output),
        .layout = layout_};
    VkPipeline pipeline = VK_NULL_HANDLE;
    Check(vkCreateComputePipelines(owner_.device(), VK_NULL_HANDLE, 1, &info, nullptr, &pipeline),
          "vkCreateComputePipelines");
    const auto end = std::chrono::steady_clock::now();
    pipelines_.push_back(owner_.Own(pipeline, vkDestroyPipeline));
    return std::chrono::duration<double, std::micro>(end - start).count();
  }

  void FillBuffers() {
    const VkDescriptorPoolSize sizes[] = {{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, Count(buffers_)},
                                          {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, Count(buffers_)}};
    const VkDescriptorSetAllocateInfo request = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = UMBER_VK_CREATE(owner_, DescriptorPool, DESCRIPTOR_POOL, .maxSets = 1,
                                          .poolSizeCount = 2, .pPoolSizes = sizes),
        .descriptorSetCount = 1,
        .pSetLayouts = &set_layout_};
    Check(vkAllocateDescriptorSets(owner_.device(), &request, &set_), "vkAllocateDescriptorSets");
    for (KernelBuffer& buffer : buffers_) {
      std::string contents = buffer.pattern;
      while (contents.size() < buffer.size)
        contents.append(contents, 0, buffer.size - contents.size());
      buffer.initial = owner_.MakeBuffer(Bytes(buffer.size));
      std::memcpy(buffer.initial.bytes.data(), contents.data(), buffer.size);
      if (buffer.is_output) buffer.result = owner_.MakeBuffer(Bytes(buffer.size));
      buffer.handle = owner_.MakeDeviceBuffer(buffer.size);
      Copy(owner_, buffer.initial.handle, buffer.handle, buffer.size);
      const VkDescriptorBufferInfo range = {buffer.handle, 0, buffer.size};
      const VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                          .dstSet = set_,
                                          .dstBinding = buffer.binding.binding,
                                          .descriptorCount = 1,
                                          .descriptorType = buffer.binding.descriptorType,
                                          .pBufferInfo = &range};
      vkUpdateDescriptorSets(owner_.device(), 1, &write, 0, nullptr);
    }
    owner_.Submit();
  }

  // Runs each module once from the same start, and says how far it is from the first.
  std::vector<double> Compare() {
    std::vector<double> differences;
    std::vector<Bytes> expected(buffers_.size());
    for (VkPipeline pipeline : pipelines_) {
      RunOnce(pipeline);
      bool is_telling = false;
      double difference = 0;
      for (size_t i = 0; i < buffers_.size(); ++i) {
        const KernelBuffer& buffer = buffers_[i];
        if (!buffer.is_output) continue;
        Bytes actual(buffer.size);
        std::memcpy(actual.data(), buffer.result.bytes.data(), buffer.size);
        is_telling = is_telling || IsTelling(buffer, actual);
        if (differences.empty()) expected[i] = actual;
        difference = std::max(difference, Difference(expected[i], actual, buffer.is_half));
      }
      differences.push_back(is_telling ? difference : kNotComparable);
    }
    return differences;
  }

  // The least microseconds of a dispatch, for each module. They take turns.
  std::vector<double> Time(uint32_t rounds) {
    VulkanRecorder recorder(device_);
    std::vector<uint64_t> stamps(rounds * pipelines_.size() + 1);
    VkQueryPool queries =
        UMBER_VK_CREATE(recorder, QueryPool, QUERY_POOL, .queryType = VK_QUERY_TYPE_TIMESTAMP,
                        .queryCount = Count(stamps));
    vkCmdResetQueryPool(recorder.commands(), queries, 0, Count(stamps));
    for (uint32_t turn = 0; turn < stamps.size(); ++turn) {
      vkCmdWriteTimestamp(recorder.commands(), VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, queries, turn);
      for (uint32_t i = 0; i < kDispatchesPerRound; ++i) {
        Dispatch(recorder, pipelines_[turn % pipelines_.size()]);
      }
    }
    recorder.Submit();
    Check(vkGetQueryPoolResults(recorder.device(), queries, 0, Count(stamps),
                                stamps.size() * sizeof(uint64_t), stamps.data(), sizeof(uint64_t),
                                VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
          "vkGetQueryPoolResults");
    const double tick = device_.properties().limits.timestampPeriod / 1000.0;
    std::vector<double> least(pipelines_.size(), HUGE_VAL);
    for (size_t turn = 0; turn + 1 < stamps.size(); ++turn) {
      const auto ticks = static_cast<double>(stamps[turn + 1] - stamps[turn]);
      double& best = least[turn % least.size()];
      best = std::min(best, ticks * tick / kDispatchesPerRound);
    }
    return least;
  }

 private:
  static void Copy(VulkanRecorder& recorder, VkBuffer from, VkBuffer to, size_t size) {
    const VkBufferCopy region = {.size = size};
    vkCmdCopyBuffer(recorder.commands(), from, to, 1, &region);
  }

  void RunOnce(VkPipeline pipeline) {
    VulkanRecorder recorder(device_);
    for (const KernelBuffer& buffer : buffers_) {
      if (buffer.is_output) Copy(recorder, buffer.initial.handle, buffer.handle, buffer.size);
    }
    recorder.Barrier();
    Dispatch(recorder, pipeline);
    recorder.Barrier();
    for (const KernelBuffer& buffer : buffers_) {
      if (buffer.is_output) Copy(recorder, buffer.handle, buffer.result.handle, buffer.size);
    }
    recorder.Submit();
  }

  // A small dispatch is a few workgroups of the whole, evenly spaced from the first to the last.
  void Dispatch(VulkanRecorder& recorder, VkPipeline pipeline) {
    VkCommandBuffer commands = recorder.commands();
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout_, 0, 1, &set_, 0,
                            nullptr);
    const auto [x, y] = workgroups_;
    if (!is_small_) vkCmdDispatch(commands, x, y, 1);
    for (uint32_t i = 0; is_small_ && i < kSampledWorkgroups; ++i) {
      const uint32_t index = i * (x * y - 1) / (kSampledWorkgroups - 1);
      vkCmdDispatchBase(commands, index % x, index / x, 0, 1, 1, 1);
    }
    const VkMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                         VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, 0, 1, &barrier, 0, nullptr, 0,
                         nullptr);
  }

  const VulkanDevice& device_;
  VulkanRecorder owner_;  // Of all that lasts as long as the run.
  const std::array<uint32_t, 2> workgroups_;
  const bool is_small_;
  std::vector<KernelBuffer> buffers_;
  std::vector<VkPipeline> pipelines_;
  VkDescriptorSetLayout set_layout_ = VK_NULL_HANDLE;
  VkPipelineLayout layout_ = VK_NULL_HANDLE;
  VkDescriptorSet set_ = VK_NULL_HANDLE;
};

void RunJob(const Json& job) {
  const VulkanDevice& device =
      job.value("robust", false) ? VulkanDevice::GetRobust() : VulkanDevice::Get();
  const std::string name = device.properties().deviceName;
  if (job.value("needs_cpu", true) &&
      device.properties().deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU) {
    throw std::runtime_error("a rehearsal needs a device that is a CPU, which " + name + " is not");
  }
  for (const Json& kernel : job.at("kernels")) {
    KernelRun run(device, kernel, job.value("small", false));
    Json result = {{"device", name}};
    for (const Json& path : kernel.at("modules")) result["compile"].push_back(run.Compile(path));
    if (job.value("dispatch", false)) {
      run.FillBuffers();
      result["difference"] = run.Compare();
      if (job.contains("rounds")) result["run"] = run.Time(job.at("rounds"));
    }
    std::cout << result << '\n' << std::flush;
  }
}

}  // namespace
}  // namespace umber::test

int main() {
  try {
    umber::test::RunJob(nlohmann::json::parse(std::cin));
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
  return 0;
}

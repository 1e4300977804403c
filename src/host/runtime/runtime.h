// SPDX-License-Identifier: Apache-2.0
//
// All that a host class holds, and the recording of its compute passes.
#ifndef UMBER_SRC_HOST_RUNTIME_RUNTIME_H_
#define UMBER_SRC_HOST_RUNTIME_RUNTIME_H_

#include <algorithm>
#include <cstdint>
#include <map>
#include <type_traits>
#include <utility>
#include <vector>

#include "src/host/runtime/checks.h"
#include "src/host/runtime/pipelines.h"

namespace umber_runtime {

class Runtime {
 public:
  Runtime(WGPUDevice handle, umber_host::Config config)
      : device(handle), pipelines(device), bind_groups(device, config) {}

  // Starts a call, and gives it the marks that were waiting for one.
  umber_host::Marks Begin(const char* name, const void* encoder) {
    verdict.Begin(name);
    if (encoder == nullptr) verdict.Fail(Error::kNullResource, "the encoder is null");
    return std::exchange(next_marks, {});
  }

  void Trim() {
    bind_groups.Clear();
    pipelines.Trim();
    scratch.clear();
  }

  const Device device;
  Pipelines pipelines;
  BindGroups bind_groups;
  Verdict verdict;
  umber_host::Marks next_marks;
  std::map<std::size_t, Owned<WGPUBuffer>> scratch;  // The services' working memory.
};

// The dispatches of one call. All are checked before any is recorded, and they share one pass.
class ComputeCall {
 public:
  ComputeCall(Runtime& runtime, WGPUCommandEncoder encoder, const char* name)
      : runtime_(runtime),
        verdict_(runtime.verdict),
        limits_(runtime.device.limits()),
        encoder_(encoder),
        marks_(runtime.Begin(name, encoder)) {
    if (marks_.label.empty()) marks_.label = name;
  }

  bool ok() const { return verdict_.ok(); }

  ComputeCall& Add(const Shaders& kernel, std::vector<Argument> arguments, Threads threads) {
    const Workgroup workgroup = Check(kernel);
    Dispatch dispatch = {&kernel, std::move(arguments)};
    for (int axis = 0; axis < 3; ++axis) {
      if (workgroup.size[axis] == 0) {
        verdict_.Fail(Error::kUnknownSize, umber_host::ErrorText(Error::kUnknownSize));
        return *this;
      }
      const std::uint64_t groups = DivideUp(threads.count[axis], workgroup.size[axis]);
      verdict_.AtMost(groups, limits_.maxComputeWorkgroupsPerDimension,
                      "maxComputeWorkgroupsPerDimension");
      dispatch.groups[axis] = static_cast<std::uint32_t>(groups);
    }
    CheckArguments(kernel, dispatch.arguments, {}, limits_, verdict_);
    if (std::count(dispatch.groups, dispatch.groups + 3, 0U) == 0) {
      dispatches_.push_back(std::move(dispatch));
    }
    return *this;
  }

  ComputeCall& AddIndirect(const Shaders& kernel, std::vector<Argument> arguments, Buffer counts) {
    Check(kernel);
    Settle("indirect", counts, {WGPUBufferUsage_Indirect, "Indirect", 12}, verdict_);
    CheckArguments(kernel, arguments, {counts}, limits_, verdict_);
    dispatches_.push_back({&kernel, std::move(arguments), counts});
    return *this;
  }

  // For a service, whose count of workgroups is in one dimension.
  void AddBlocks(const Shaders& kernel, std::vector<Argument> arguments, std::uint64_t blocks) {
    Add(kernel, std::move(arguments), blocks * kernel.workgroup.size[0]);
  }

  // For a service: narrows a storage buffer to its first `count` words.
  void Narrow(const char* name, Buffer& range, std::uint64_t count) {
    if (!verdict_.AtMost(count, UINT32_MAX / 2, "the most elements of a service")) return;
    Settle(name, range, StorageNeed(limits_, 4 * count), verdict_);
    range.size = 4 * count;
    verdict_.AtMost(range.size, limits_.maxStorageBufferBindingSize, "maxStorageBufferBindingSize");
  }

  // For a service: working memory, which the next call uses again.
  Buffer Scratch(std::uint64_t words) {
    Owned<WGPUBuffer>& scratch = runtime_.scratch[scratch_count_++];
    if (scratch.get() == nullptr || wgpuBufferGetSize(scratch.get()) < 4 * words) {
      scratch = runtime_.device.NewBuffer("working memory", WGPUBufferUsage_Storage, 4 * words);
    }
    return {scratch.get(), 0, 4 * words};
  }

  // For a service: uniform data that lasts until the call is recorded.
  const void* Words(std::vector<std::uint32_t> words) {
    return words_.emplace_back(std::move(words)).data();
  }

  Error Record() {
    if (!ok() || (dispatches_.empty() && marks_.timestamps == nullptr)) return verdict_.error();
    WGPUComputePassDescriptor descriptor = {};
    descriptor.label = View(marks_.label.c_str());
    // The versions of webgpu.h differ in this type's name.
    std::decay_t<decltype(*descriptor.timestampWrites)> writes = {};
    writes.querySet = marks_.timestamps;
    writes.beginningOfPassWriteIndex = marks_.begin_index;
    writes.endOfPassWriteIndex = marks_.end_index;
    if (writes.querySet != nullptr) descriptor.timestampWrites = &writes;

    const Owned<WGPUComputePassEncoder> pass(
        wgpuCommandEncoderBeginComputePass(encoder_, &descriptor), wgpuComputePassEncoderRelease);
    for (const auto& [kernel, arguments, counts, groups] : dispatches_) {
      const Pipeline& pipeline = runtime_.pipelines.Compute(*kernel, arguments);
      wgpuComputePassEncoderSetPipeline(pass.get(), pipeline.compute.get());
      runtime_.bind_groups.Set(pass.get(), wgpuComputePassEncoderSetBindGroup, *kernel,
                               pipeline.groups, arguments);
      if (counts.buffer != nullptr) {
        wgpuComputePassEncoderDispatchWorkgroupsIndirect(pass.get(), counts.buffer, counts.offset);
      } else {
        wgpuComputePassEncoderDispatchWorkgroups(pass.get(), groups[0], groups[1], groups[2]);
      }
    }
    wgpuComputePassEncoderEnd(pass.get());
    return Error::kNone;
  }

 private:
  struct Dispatch {
    const Shaders* kernel;
    std::vector<Argument> arguments;
    Buffer counts = {};  // Of an indirect one.
    std::uint32_t groups[3] = {};
  };

  Workgroup Check(const Shaders& kernel) {
    const OverrideValues& overrides = runtime_.pipelines.OverridesOf(*kernel.module);
    overrides.Check(kernel, verdict_);
    const Workgroup workgroup = overrides.WorkgroupOf(kernel);
    CheckBindingLimits(kernel, limits_, verdict_);
    CheckWorkgroup(workgroup, limits_, verdict_);
    return workgroup;
  }

  Runtime& runtime_;
  Verdict& verdict_;
  const WGPULimits& limits_;
  WGPUCommandEncoder encoder_;
  umber_host::Marks marks_;
  std::vector<Dispatch> dispatches_;
  std::vector<std::vector<std::uint32_t>> words_;
  std::size_t scratch_count_ = 0;
};

}  // namespace umber_runtime

#endif  // UMBER_SRC_HOST_RUNTIME_RUNTIME_H_

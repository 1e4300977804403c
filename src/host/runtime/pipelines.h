// SPDX-License-Identifier: Apache-2.0
//
// Makes shader modules, layouts and pipelines at their first use, and keeps them.
#ifndef UMBER_SRC_HOST_RUNTIME_PIPELINES_H_
#define UMBER_SRC_HOST_RUNTIME_PIPELINES_H_

#include <cstdint>
#include <iterator>
#include <map>
#include <string>
#include <vector>

#include "src/host/runtime/bind_groups.h"
#include "src/host/runtime/overrides.h"

namespace umber_runtime {

struct Pipeline {
  GroupLayouts groups;
  Owned<WGPUPipelineLayout> layout;
  Owned<WGPUComputePipeline> compute;
  Owned<WGPURenderPipeline> render;
  bool as_generated = true;  // No override that it uses was set at run time.
};

class Pipelines {
 public:
  explicit Pipelines(const Device& device) : device_(device) {}

  OverrideValues& OverridesOf(const Module& module) {
    return overrides_.try_emplace(&module, module).first->second;
  }

  // The entry for these shaders, today's overrides and a `key` of the caller's. A new one has only
  // its layouts.
  Pipeline& Find(const Shaders& shaders, const std::vector<Argument>& arguments,
                 std::vector<std::uint64_t> key = {}) {
    const OverrideValues& overrides = OverridesOf(*shaders.module);
    overrides.AddToKey(shaders, key);
    std::vector<bool> unfiltered(arguments.size());
    for (const Sampling& pair : shaders.samplings) {
      const bool filters = device_.CanFilter(arguments[pair.texture].format);
      if (!filters) unfiltered[pair.texture] = unfiltered[pair.sampler] = true;
      key.push_back(filters);
    }
    key.push_back(Address(&shaders));
    const auto [place, is_new] = pipelines_.try_emplace(std::move(key));
    if (is_new) {
      place->second.as_generated = overrides.AreAsGenerated(shaders);
      MakeLayouts(shaders, unfiltered, place->second);
    }
    return place->second;
  }

  const Pipeline& Compute(const Shaders& kernel, const std::vector<Argument>& arguments) {
    Pipeline& pipeline = Find(kernel, arguments);
    if (pipeline.compute.get() != nullptr) return pipeline;
    const std::vector<WGPUConstantEntry> constants = OverridesOf(*kernel.module).Entries();
    WGPUComputePipelineDescriptor descriptor = {};
    descriptor.label = View(kernel.entry_point);
    descriptor.layout = pipeline.layout.get();
    FillStage(*kernel.module, kernel.entry_point, constants, descriptor.compute);
    pipeline.compute = {wgpuDeviceCreateComputePipeline(device_.get(), &descriptor),
                        wgpuComputePipelineRelease};
    return pipeline;
  }

  template <typename Stage>
  void FillStage(const Module& module, const char* entry_point,
                 const std::vector<WGPUConstantEntry>& constants, Stage& stage) {
    stage.module = ShaderOf(module);
    stage.entryPoint = View(entry_point);
    stage.constantCount = constants.size();
    stage.constants = constants.data();
  }

  // Drops the pipelines that overrides set at run time have made, since those have no bound.
  void Trim() {
    for (auto place = pipelines_.begin(); place != pipelines_.end();) {
      place = place->second.as_generated ? std::next(place) : pipelines_.erase(place);
    }
  }

 private:
  WGPUShaderModule ShaderOf(const Module& module) {
    Owned<WGPUShaderModule>& shader = shaders_[&module];
    if (shader.get() != nullptr) return shader.get();
    std::string text;
    for (const char* piece : module.source) text += piece;
    WGPUShaderSourceWGSL source = {};
    source.chain.sType = WGPUSType_ShaderSourceWGSL;
    source.code = View(text.c_str());
    WGPUShaderModuleDescriptor descriptor = {};
    descriptor.nextInChain = &source.chain;
    descriptor.label = View(module.name);
    shader = {wgpuDeviceCreateShaderModule(device_.get(), &descriptor), wgpuShaderModuleRelease};
    return shader.get();
  }

  // `unfiltered` is by argument.
  void MakeLayouts(const Shaders& shaders, const std::vector<bool>& unfiltered,
                   Pipeline& pipeline) const {
    std::vector<WGPUBindGroupLayout> groups;
    for (const Binding* next = shaders.bindings.begin(); next != shaders.bindings.end();) {
      std::vector<WGPUBindGroupLayoutEntry> entries;
      for (; next != shaders.bindings.end() && next->group == groups.size(); ++next) {
        WGPUBindGroupLayoutEntry& entry = entries.emplace_back(next->layout);
        if (!unfiltered[next->argument]) continue;
        if (entry.sampler.type != 0) {
          entry.sampler.type = WGPUSamplerBindingType_NonFiltering;
        } else {
          entry.texture.sampleType = WGPUTextureSampleType_UnfilterableFloat;
        }
      }
      WGPUBindGroupLayoutDescriptor group = {};
      group.label = View(shaders.entry_point);
      group.entryCount = entries.size();
      group.entries = entries.data();
      groups.push_back(wgpuDeviceCreateBindGroupLayout(device_.get(), &group));
      pipeline.groups.emplace_back(groups.back(), wgpuBindGroupLayoutRelease);
    }
    WGPUPipelineLayoutDescriptor layout = {};
    layout.label = View(shaders.entry_point);
    layout.bindGroupLayoutCount = groups.size();
    layout.bindGroupLayouts = groups.data();
    pipeline.layout = {wgpuDeviceCreatePipelineLayout(device_.get(), &layout),
                       wgpuPipelineLayoutRelease};
  }

  const Device& device_;
  std::map<const Module*, OverrideValues> overrides_;
  std::map<const Module*, Owned<WGPUShaderModule>> shaders_;
  std::map<std::vector<std::uint64_t>, Pipeline> pipelines_;
};

}  // namespace umber_runtime

#endif  // UMBER_SRC_HOST_RUNTIME_PIPELINES_H_

// SPDX-License-Identifier: Apache-2.0
#include "test/harness/vulkan/runner.h"

#include <algorithm>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "test/harness/vulkan/barycentrics.h"
#include "test/harness/vulkan/draw.h"
#include "test/harness/vulkan/ray_targets.h"
#include "test/harness/vulkan/recorder.h"

namespace umber::test {
namespace {

struct Descriptor {
  VkDescriptorType type;
  VkDescriptorBufferInfo buffer;
  VkDescriptorImageInfo image;
  VkBufferView texels;
  VkAccelerationStructureKHR structure;
};

template <typename Resource>
const Resource& Require(const Resource* resource, const Slot& slot, uint32_t element = 0) {
  if (resource != nullptr) return resource[element];
  throw std::runtime_error("the scene has nothing for group " + std::to_string(slot.source.group) +
                           ", binding " + std::to_string(slot.source.binding));
}

Bytes Copy(std::span<const uint8_t> bytes) { return {bytes.begin(), bytes.end()}; }

class Execution {
 public:
  Execution(const VulkanDevice& device, const Job& job, const VulkanConventions& conventions)
      : job_(job),
        scene_(job.scene),
        conventions_(conventions),
        recorder_(device),
        images_(scene_.textures.size()) {}

  Readback Run() {
    for (const Buffer& buffer : scene_.buffers) {
      buffers_.push_back(recorder_.MakeBuffer(buffer.data));
    }
    if (scene_.draw) colors_ = MakeColorAttachments(recorder_, *scene_.draw);
    std::vector<VkSpecializationMapEntry> entries;
    std::vector<uint32_t> values;
    for (const auto [id, bits] : scene_.spec_constants) {
      entries.push_back({id, Count(values) * uint32_t{sizeof bits}, sizeof bits});
      values.push_back(bits);
    }
    const VkSpecializationInfo specialization = {Count(entries), entries.data(),
                                                 values.size() * sizeof(uint32_t), values.data()};
    std::vector<VkPipelineShaderStageCreateInfo> stages;
    for (const Shader& shader : job_.shaders) {
      stages.push_back(recorder_.MakeStage(shader.output));
      stages.back().pSpecializationInfo = &specialization;
      for (const Slot& slot : shader.output.slots) {
        if (slot.kind == SlotKind::kImmediates && !conventions_.immediates_in_buffer) continue;
        const auto [elements, is_new] = descriptors_.try_emplace(slot.target);
        const bool may_be_array = slot.kind <= SlotKind::kSampler;
        const uint32_t count = may_be_array ? std::max(scene_.CountAt(slot.source), 1U) : 1;
        for (uint32_t i = 0; is_new && i < count; ++i)
          elements->second.push_back(Describe(shader, slot, i));
      }
    }
    VkPipelineLayout layout = BindResources();
    const DrawnPixels pixels = scene_.draw ? Render(stages, layout) : Dispatch(stages[0], layout);

    std::vector<std::span<uint8_t>> textures;
    for (const Image& image : images_) {
      const bool readable = image.handle != VK_NULL_HANDLE && image.shape.samples == 1;
      textures.push_back(readable ? recorder_.Download(image) : std::span<uint8_t>());
    }
    recorder_.Submit();

    Readback readback = {.depth = Copy(pixels.depth)};
    for (const MappedBuffer& buffer : buffers_) readback.buffers.push_back(Copy(buffer.bytes));
    for (const auto texture : textures) readback.textures.push_back(Copy(texture));
    for (const auto color : pixels.colors) readback.colors.push_back(Copy(color));
    return readback;
  }

 private:
  Descriptor Describe(const Shader& shader, const Slot& slot, uint32_t element) {
    switch (slot.kind) {
      case SlotKind::kUniformBuffer:
      case SlotKind::kExternalParameters:
        return {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, BufferRange(slot, element)};
      case SlotKind::kReadOnlyStorageBuffer:
        if (conventions_.read_only_texel_buffers) return TexelBuffer(BufferRange(slot, element));
        [[fallthrough]];
      case SlotKind::kStorageBuffer:
        return {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, BufferRange(slot, element)};
      case SlotKind::kTexture:
      case SlotKind::kExternalPlane0:
      case SlotKind::kExternalPlane1: return SampledImage(slot, element);
      case SlotKind::kReadOnlyStorageTexture:
      case SlotKind::kStorageTexture:
        return {.type = VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
                .image = ImageInfo(slot, element, VK_IMAGE_USAGE_STORAGE_BIT)};
      case SlotKind::kSampler:
        return {.type = VK_DESCRIPTOR_TYPE_SAMPLER,
                .image = {recorder_.MakeSampler(
                    Require(scene_.FindSampler(slot.source), slot, element))}};
      case SlotKind::kImmediates: {
        Bytes block = ImmediateBlock(scene_, shader.options, shader.output);
        block.resize((block.size() + 15) / 16 * 16);
        return {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, WholeBuffer(block)};
      }
      case SlotKind::kVertexBuffer:
        return {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, WholeBuffer(PulledVertices(slot).data)};
      case SlotKind::kAccelerationStructure:
        return {.type = VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR,
                .structure = BuildAccelerationStructure(recorder_, scene_.ray_targets)};
      case SlotKind::kColorInput:
        return {.type = VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT,
                .image = {.imageView = colors_.at(slot.source.binding).info.imageView,
                          .imageLayout = VK_IMAGE_LAYOUT_GENERAL}};
      case SlotKind::kArgumentBuffer: break;
    }
    throw std::runtime_error("Vulkan has no argument buffers");
  }

  VkDescriptorBufferInfo WholeBuffer(const Bytes& bytes) {
    return {recorder_.MakeBuffer(bytes).handle, 0, VK_WHOLE_SIZE};
  }

  VkDescriptorBufferInfo BufferRange(const Slot& slot, uint32_t element) {
    const Buffer& buffer = Require(scene_.FindBuffer(slot.source), slot, element);
    return {buffers_[&buffer - scene_.buffers.data()].handle, buffer.offset, buffer.BoundSize()};
  }

  Descriptor TexelBuffer(const VkDescriptorBufferInfo& range) {
    return {.type = VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER,
            .texels = UMBER_VK_CREATE(recorder_, BufferView, BUFFER_VIEW, .buffer = range.buffer,
                                      .format = VK_FORMAT_R32_UINT, .offset = range.offset,
                                      .range = range.range)};
  }

  const VertexData& PulledVertices(const Slot& slot) {
    const VertexData* found = nullptr;
    for (const VertexData& vertices : scene_.draw.value().vertex_buffers) {
      if (vertices.layout.slot == slot.source.binding) found = &vertices;
    }
    return Require(found, slot);
  }

  VkDescriptorImageInfo ImageInfo(const Slot& slot, uint32_t element, VkImageUsageFlags usage) {
    const uint32_t plane = slot.kind == SlotKind::kExternalPlane1 ? 1 : 0;
    const Texture& texture = Require(scene_.FindTexture(slot.source, plane), slot, element);
    Image& image = images_[&texture - scene_.textures.data()];
    if (image.handle == VK_NULL_HANDLE) image = recorder_.MakeImage(texture, usage);
    return {.imageView = image.view, .imageLayout = VK_IMAGE_LAYOUT_GENERAL};
  }

  Descriptor SampledImage(const Slot& slot, uint32_t element) {
    Descriptor descriptor = {.type = VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE,
                             .image = ImageInfo(slot, element, VK_IMAGE_USAGE_SAMPLED_BIT)};
    if (conventions_.combined_samplers) {
      descriptor.type = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
      descriptor.image.sampler = recorder_.MakeSampler(
          slot.sampler ? Require(scene_.FindSampler(*slot.sampler), slot) : Sampler{});
    }
    return descriptor;
  }

  // One for each set up to the last that is used.
  std::vector<VkDescriptorSetLayout> MakeSetLayouts() {
    std::vector<std::vector<VkDescriptorSetLayoutBinding>> sets;
    for (const auto& [point, elements] : descriptors_) {
      const VkDescriptorType type = elements[0].type;
      const VkShaderStageFlags stages = type == VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT
                                            ? VK_SHADER_STAGE_FRAGMENT_BIT
                                            : VK_SHADER_STAGE_ALL;
      sets.resize(point.group + 1);
      sets.back().push_back({point.binding, type, Count(elements), stages});
    }
    std::vector<VkDescriptorSetLayout> layouts;
    layouts.reserve(sets.size());
    for (const auto& bindings : sets) {
      layouts.push_back(UMBER_VK_CREATE(recorder_, DescriptorSetLayout, DESCRIPTOR_SET_LAYOUT,
                                        .bindingCount = Count(bindings),
                                        .pBindings = bindings.data()));
    }
    return layouts;
  }

  std::vector<VkDescriptorSet> MakeSets(const std::vector<VkDescriptorSetLayout>& layouts) {
    std::vector<VkDescriptorPoolSize> sizes;
    for (const auto& [point, elements] : descriptors_)
      sizes.push_back({elements[0].type, Count(elements)});
    const VkDescriptorSetAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool =
            UMBER_VK_CREATE(recorder_, DescriptorPool, DESCRIPTOR_POOL, .maxSets = Count(layouts),
                            .poolSizeCount = Count(sizes), .pPoolSizes = sizes.data()),
        .descriptorSetCount = Count(layouts),
        .pSetLayouts = layouts.data()};
    std::vector<VkDescriptorSet> sets(layouts.size());
    Check(vkAllocateDescriptorSets(recorder_.device(), &info, sets.data()),
          "vkAllocateDescriptorSets");
    for (const auto& [point, elements] : descriptors_) {
      for (uint32_t i = 0; i < elements.size(); ++i)
        Write(sets[point.group], point.binding, i, elements[i]);
    }
    return sets;
  }

  void Write(VkDescriptorSet set, uint32_t binding, uint32_t element,
             const Descriptor& descriptor) {
    const VkWriteDescriptorSetAccelerationStructureKHR structure = {
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET_ACCELERATION_STRUCTURE_KHR,
        .accelerationStructureCount = 1,
        .pAccelerationStructures = &descriptor.structure};
    const VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                        .pNext = descriptor.structure ? &structure : nullptr,
                                        .dstSet = set,
                                        .dstBinding = binding,
                                        .dstArrayElement = element,
                                        .descriptorCount = 1,
                                        .descriptorType = descriptor.type,
                                        .pImageInfo = &descriptor.image,
                                        .pBufferInfo = &descriptor.buffer,
                                        .pTexelBufferView = &descriptor.texels};
    vkUpdateDescriptorSets(recorder_.device(), 1, &write, 0, nullptr);
  }

  // The stages share one block, so their values must not overlap unless they are the same.
  Bytes PushConstants() const {
    Bytes merged;
    if (conventions_.immediates_in_buffer) return merged;
    for (const Shader& shader : job_.shaders) {
      const Bytes block = ImmediateBlock(scene_, shader.options, shader.output);
      merged.resize(std::max(merged.size(), (block.size() + 3) / 4 * 4));
      for (size_t i = 0; i < block.size(); ++i) merged[i] |= block[i];
    }
    return merged;
  }

  VkPipelineLayout BindResources() {
    const std::vector<VkDescriptorSetLayout> set_layouts = MakeSetLayouts();
    const Bytes constants = PushConstants();
    const VkPushConstantRange range = {VK_SHADER_STAGE_ALL, 0, Count(constants)};
    VkPipelineLayout layout = UMBER_VK_CREATE(
        recorder_, PipelineLayout, PIPELINE_LAYOUT, .setLayoutCount = Count(set_layouts),
        .pSetLayouts = set_layouts.data(), .pushConstantRangeCount = constants.empty() ? 0u : 1u,
        .pPushConstantRanges = &range);
    if (!set_layouts.empty()) {
      const std::vector<VkDescriptorSet> sets = MakeSets(set_layouts);
      vkCmdBindDescriptorSets(
          recorder_.commands(),
          scene_.draw ? VK_PIPELINE_BIND_POINT_GRAPHICS : VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0,
          Count(sets), sets.data(), 0, nullptr);
    }
    if (!constants.empty()) {
      vkCmdPushConstants(recorder_.commands(), layout, range.stageFlags, 0, range.size,
                         constants.data());
    }
    return layout;
  }

  DrawnPixels Render(std::span<const VkPipelineShaderStageCreateInfo> stages,
                     VkPipelineLayout layout) {
    Draw draw = scene_.draw.value();
    const bool pulled = !job_.shaders[0].options.vertex_buffers.empty();
    if (pulled) draw.vertex_buffers.clear();
    return RecordDraw(recorder_, draw, colors_, stages, layout);
  }

  DrawnPixels Dispatch(VkPipelineShaderStageCreateInfo stage, VkPipelineLayout layout) {
    const VkPipelineShaderStageRequiredSubgroupSizeCreateInfo subgroup = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO,
        .requiredSubgroupSize = job_.shaders[0].output.subgroup_size};
    if (subgroup.requiredSubgroupSize != 0) stage.pNext = &subgroup;
    recorder_.Barrier();
    vkCmdBindPipeline(recorder_.commands(), VK_PIPELINE_BIND_POINT_COMPUTE,
                      recorder_.MakeComputePipeline(stage, layout));
    const auto [x, y, z] = scene_.workgroups;
    vkCmdDispatch(recorder_.commands(), x, y, z);
    recorder_.Barrier();
    return {};
  }

  const Job& job_;
  const Scene& scene_;
  const VulkanConventions& conventions_;
  VulkanRecorder recorder_;
  std::vector<MappedBuffer> buffers_;  // As in the scene.
  std::vector<Image> images_;          // As in the scene; made when first bound.
  std::vector<Attachment> colors_;
  std::map<BindingPoint, std::vector<Descriptor>> descriptors_;
};

}  // namespace

namespace {
thread_local SpirvRewrite::Function spirv_rewrite;
}  // namespace

SpirvRewrite::SpirvRewrite(Function function) { spirv_rewrite = std::move(function); }
SpirvRewrite::~SpirvRewrite() { spirv_rewrite = nullptr; }

Readback RunOnVulkan(const Job& original, const VulkanConventions& conventions) {
  Job job = original;
  for (Shader& shader : job.shaders) {
    const Verdict verdict = spirv_rewrite ? spirv_rewrite(shader, conventions) : Verdict::Passed();
    if (!verdict.passed()) return {verdict};
  }
  try {
    const VulkanDevice& device = VulkanDevice::Get();
    if (device.is_old_lavapipe() && job.scene.old_lavapipe_fault != nullptr) {
      return {Verdict::Skipped(std::string("this lavapipe mishandles ") +
                               job.scene.old_lavapipe_fault)};
    }
    for (Shader& shader : job.shaders) {
      Output& output = shader.output;
      if (job.scene.draw && job.scene.draw->barycentric_location && device.Lacks(output.spirv)) {
        ReadBarycentricsFromVaryings(output.spirv, *job.scene.draw->barycentric_location);
      }
      if (const auto feature = device.Lacks(output.spirv)) {
        return {Verdict::Skipped("the Vulkan device lacks " + *feature)};
      }
      if (output.subgroup_size != 0 && !device.HasSubgroupSize(output.subgroup_size)) {
        return {Verdict::Skipped("the Vulkan device lacks the subgroup size")};
      }
    }
    return Execution(device, job, conventions).Run();
  } catch (const std::runtime_error& error) {
    return {Verdict::Failed(error.what())};
  }
}

}  // namespace umber::test

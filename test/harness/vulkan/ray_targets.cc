// SPDX-License-Identifier: Apache-2.0
#include "test/harness/vulkan/ray_targets.h"

#include <cstdint>
#include <vector>

namespace umber::test {
namespace {

// The loader exports no function of an extension.
#define UMBER_VK_EXTENSION(name) \
  reinterpret_cast<PFN_##name>(vkGetDeviceProcAddr(recorder_.device(), #name))

class StructureBuilder {
 public:
  explicit StructureBuilder(VulkanRecorder& recorder) : recorder_(recorder) {}

  VkAccelerationStructureKHR BuildTop(std::span<const RayTarget> targets) {
    std::vector<VkAccelerationStructureInstanceKHR> instances;
    for (const RayTarget& target : targets) {
      const VkAccelerationStructureDeviceAddressInfoKHR bottom = {
          .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_DEVICE_ADDRESS_INFO_KHR,
          .accelerationStructure = BuildBottom(target)};
      const auto [x, y, z] = target.translation;
      VkAccelerationStructureInstanceKHR& instance = instances.emplace_back();
      instance.transform = {{{1, 0, 0, x}, {0, 1, 0, y}, {0, 0, 1, z}}};
      instance.instanceCustomIndex = target.custom_data & 0xffffff;
      instance.mask = target.mask & 0xff;
      instance.instanceShaderBindingTableRecordOffset = target.record_offset & 0xffffff;
      instance.accelerationStructureReference = UMBER_VK_EXTENSION(
          vkGetAccelerationStructureDeviceAddressKHR)(recorder_.device(), &bottom);
    }
    VkAccelerationStructureGeometryKHR geometry = {.geometryType = VK_GEOMETRY_TYPE_INSTANCES_KHR};
    geometry.geometry.instances = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_INSTANCES_DATA_KHR,
        .data = {Upload(instances)}};
    return Build(VK_ACCELERATION_STRUCTURE_TYPE_TOP_LEVEL_KHR, geometry, Count(instances));
  }

 private:
  VkAccelerationStructureKHR BuildBottom(const RayTarget& target) {
    VkAccelerationStructureGeometryKHR geometry = {
        .flags = target.opaque ? VK_GEOMETRY_OPAQUE_BIT_KHR
                               : VK_GEOMETRY_NO_DUPLICATE_ANY_HIT_INVOCATION_BIT_KHR};
    if (target.triangles.empty()) {
      geometry.geometryType = VK_GEOMETRY_TYPE_AABBS_KHR;
      geometry.geometry.aabbs = {
          .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_AABBS_DATA_KHR,
          .data = {Upload(target.boxes)},
          .stride = sizeof(VkAabbPositionsKHR)};
    } else {
      geometry.geometry.triangles = {
          .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_TRIANGLES_DATA_KHR,
          .vertexFormat = VK_FORMAT_R32G32B32_SFLOAT,
          .vertexData = {Upload(target.triangles)},
          .vertexStride = 3 * sizeof(float),
          .maxVertex = Count(target.triangles) / 3 - 1,
          .indexType = VK_INDEX_TYPE_NONE_KHR};
    }
    return Build(VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR, geometry,
                 Count(target.triangles) / 9 + Count(target.boxes) / 6);
  }

  VkAccelerationStructureKHR Build(VkAccelerationStructureTypeKHR type,
                                   VkAccelerationStructureGeometryKHR geometry, uint32_t count) {
    geometry.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR;
    VkAccelerationStructureBuildGeometryInfoKHR build = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_GEOMETRY_INFO_KHR,
        .type = type,
        .geometryCount = 1,
        .pGeometries = &geometry};
    VkAccelerationStructureBuildSizesInfoKHR sizes = {
        VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_SIZES_INFO_KHR};
    const auto get_sizes = UMBER_VK_EXTENSION(vkGetAccelerationStructureBuildSizesKHR);
    get_sizes(recorder_.device(), VK_ACCELERATION_STRUCTURE_BUILD_TYPE_DEVICE_KHR, &build, &count,
              &sizes);
    build.dstAccelerationStructure = recorder_.Create<VkAccelerationStructureKHR>(
        UMBER_VK_EXTENSION(vkCreateAccelerationStructureKHR),
        UMBER_VK_EXTENSION(vkDestroyAccelerationStructureKHR), "vkCreateAccelerationStructureKHR",
        VkAccelerationStructureCreateInfoKHR{
            .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_CREATE_INFO_KHR,
            .buffer = MakeBuffer(Bytes(sizes.accelerationStructureSize)),
            .size = sizes.accelerationStructureSize,
            .type = type});
    build.scratchData.deviceAddress = Upload(Bytes(sizes.buildScratchSize));
    const VkAccelerationStructureBuildRangeInfoKHR range = {count};
    const auto* ranges = &range;
    const auto record = UMBER_VK_EXTENSION(vkCmdBuildAccelerationStructuresKHR);
    record(recorder_.commands(), 1, &build, &ranges);
    recorder_.Barrier();
    return build.dstAccelerationStructure;
  }

  VkBuffer MakeBuffer(const Bytes& bytes) {
    constexpr VkBufferUsageFlags kUsage =
        VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT |
        VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR |
        VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR;
    return recorder_.MakeBuffer(bytes, kUsage).handle;
  }

  template <typename T>
  VkDeviceAddress Upload(const std::vector<T>& items) {
    const auto* bytes = reinterpret_cast<const uint8_t*>(items.data());
    const VkBufferDeviceAddressInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
        .buffer = MakeBuffer({bytes, bytes + items.size() * sizeof(T)})};
    return vkGetBufferDeviceAddress(recorder_.device(), &info);
  }

  VulkanRecorder& recorder_;
};

#undef UMBER_VK_EXTENSION

}  // namespace

VkAccelerationStructureKHR BuildAccelerationStructure(VulkanRecorder& recorder,
                                                      std::span<const RayTarget> targets) {
  return StructureBuilder(recorder).BuildTop(targets);
}

}  // namespace umber::test

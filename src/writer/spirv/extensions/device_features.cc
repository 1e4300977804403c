// SPDX-License-Identifier: Apache-2.0
//
// The features of Vulkan that a module's capabilities call for.

#include "src/writer/spirv/instructions.h"
#include "src/writer/spirv/module_writer.h"

namespace umber::writer::spirv {
namespace {

// Empty if there is none, or if it depends on the use, as that of 64-bit atomics does.
std::string_view FeatureOf(Word capability) {
  switch (capability) {
    case spv::CapabilityClipDistance: return "shaderClipDistance";
    case spv::CapabilityDemoteToHelperInvocation: return "shaderDemoteToHelperInvocation";
    case spv::CapabilityDotProduct: return "shaderIntegerDotProduct";
    case spv::CapabilityDrawParameters: return "shaderDrawParameters";
    case spv::CapabilityFloat16: return "shaderFloat16";
    case spv::CapabilityFloat64: return "shaderFloat64";
    case spv::CapabilityFragmentBarycentricKHR: return "fragmentShaderBarycentric";
    case spv::CapabilityGeometry: return "geometryShader";
    case spv::CapabilityInt8: return "shaderInt8";
    case spv::CapabilityInt64: return "shaderInt64";
    case spv::CapabilityInt64ImageEXT: return "shaderImageInt64Atomics";
    case spv::CapabilityInterpolationFunction:
    case spv::CapabilitySampleRateShading: return "sampleRateShading";
    case spv::CapabilityMultiView: return "multiview";
    case spv::CapabilityRayQueryKHR: return "rayQuery";
    case spv::CapabilityRuntimeDescriptorArray: return "runtimeDescriptorArray";
    case spv::CapabilitySampledCubeArray: return "imageCubeArray";
    case spv::CapabilitySampledImageArrayNonUniformIndexing:
      return "shaderSampledImageArrayNonUniformIndexing";
    case spv::CapabilityStorageBuffer16BitAccess: return "storageBuffer16BitAccess";
    case spv::CapabilityStorageBufferArrayNonUniformIndexing:
      return "shaderStorageBufferArrayNonUniformIndexing";
    case spv::CapabilityStorageImageArrayNonUniformIndexing:
      return "shaderStorageImageArrayNonUniformIndexing";
    case spv::CapabilityStorageImageExtendedFormats: return "shaderStorageImageExtendedFormats";
    case spv::CapabilityStorageInputOutput16: return "storageInputOutput16";
    case spv::CapabilityStoragePushConstant16: return "storagePushConstant16";
    case spv::CapabilityUniformAndStorageBuffer16BitAccess:
      return "uniformAndStorageBuffer16BitAccess";
    case spv::CapabilityUniformBufferArrayNonUniformIndexing:
      return "shaderUniformBufferArrayNonUniformIndexing";
    case spv::CapabilityVulkanMemoryModel: return "vulkanMemoryModel";
    case kCapabilityCooperativeMatrix: return "cooperativeMatrix";
    default: return {};
  }
}

}  // namespace

void ModuleWriter::ListDeviceFeatures() {
  const List<Word> words = out_.capabilities();
  for (size_t i = 1; i < words.size(); i += 2) {
    const std::string_view feature = FeatureOf(words[i]);
    if (!feature.empty()) AddDeviceFeature(job_.output, feature);
  }
}

}  // namespace umber::writer::spirv

// SPDX-License-Identifier: Apache-2.0
//
// Records a scene's draw: its attachments, fixed-function state and vertex buffers.
#ifndef UMBER_TEST_HARNESS_VULKAN_DRAW_H_
#define UMBER_TEST_HARNESS_VULKAN_DRAW_H_

#include <span>
#include <vector>

#include "test/harness/vulkan/recorder.h"

namespace umber::test {

// Filled once the commands have run.
struct DrawnPixels {
  std::vector<std::span<uint8_t>> colors;
  std::span<uint8_t> depth;
};

struct Attachment {
  VkRenderingAttachmentInfo info;
  Image result;
};

std::vector<Attachment> MakeColorAttachments(VulkanRecorder& recorder, const Draw& draw);

// Descriptor sets and push constants are already bound.
DrawnPixels RecordDraw(VulkanRecorder& recorder, const Draw& draw,
                       std::span<const Attachment> colors,
                       std::span<const VkPipelineShaderStageCreateInfo> stages,
                       VkPipelineLayout layout);

}  // namespace umber::test

#endif  // UMBER_TEST_HARNESS_VULKAN_DRAW_H_

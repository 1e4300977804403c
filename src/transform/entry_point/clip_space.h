// SPDX-License-Identifier: Apache-2.0
//
// What `Options::flip_y` and `Options::remap_depth` mean for a target. Only Vulkan and GL leave the
// choice to the host, so the other targets pass over them.
#ifndef UMBER_SRC_TRANSFORM_ENTRY_POINT_CLIP_SPACE_H_
#define UMBER_SRC_TRANSFORM_ENTRY_POINT_CLIP_SPACE_H_

#include <optional>

#include "src/transform/context.h"

namespace umber::transform {

inline bool ChangesClipSpace(const Context& context, std::optional<bool> choice) {
  if (context.capabilities.gl_clip_space) return choice.value_or(true);
  return context.capabilities.language == builtin::Language::kSpirv && choice.value_or(false);
}

inline bool FlipsY(const Context& context) {
  return ChangesClipSpace(context, context.options.flip_y);
}

inline bool RemapsDepth(const Context& context) {
  return ChangesClipSpace(context, context.options.remap_depth);
}

// Whether the framebuffer's first row is the picture's last. Vulkan's first row is its top whether
// the shader or the viewport flips y, but GL's is its bottom.
inline bool CountsRowsUpward(const Context& context) {
  return context.capabilities.gl_clip_space && !FlipsY(context);
}

}  // namespace umber::transform

#endif  // UMBER_SRC_TRANSFORM_ENTRY_POINT_CLIP_SPACE_H_

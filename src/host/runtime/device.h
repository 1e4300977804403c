// SPDX-License-Identifier: Apache-2.0
//
// The device, with its limits, and the text of the last error.
#ifndef UMBER_SRC_HOST_RUNTIME_DEVICE_H_
#define UMBER_SRC_HOST_RUNTIME_DEVICE_H_

#include <cstdint>
#include <memory>
#include <string>

#include "src/host/runtime/tables.h"

namespace umber_runtime {

// Owns one reference to a WebGPU object.
template <typename Handle>
class Owned {
 public:
  Owned() = default;
  Owned(Handle handle, void (*release)(Handle)) : pointer_(handle, release) {}

  Handle get() const { return pointer_.get(); }

 private:
  std::shared_ptr<std::remove_pointer_t<Handle>> pointer_;
};

inline WGPUStringView View(const char* text) { return {text, WGPU_STRLEN}; }
inline std::uint64_t Address(const void* object) {
  return reinterpret_cast<std::uintptr_t>(object);
}
inline std::uint64_t DivideUp(std::uint64_t size, std::uint64_t step) {
  return size / step + (size % step != 0);
}
inline std::uint64_t RoundUp(std::uint64_t size, std::uint64_t step) {
  return DivideUp(size, step) * step;
}

class Device {
 public:
  explicit Device(WGPUDevice device)
      : device_(device, wgpuDeviceRelease), queue_(wgpuDeviceGetQueue(device), wgpuQueueRelease) {
    wgpuDeviceAddRef(device);
    wgpuDeviceGetLimits(device, &limits_);
  }

  WGPUDevice get() const { return device_.get(); }
  WGPUQueue queue() const { return queue_.get(); }
  const WGPULimits& limits() const { return limits_; }

  Owned<WGPUBuffer> NewBuffer(const char* label, WGPUBufferUsage usage, std::uint64_t size) const {
    WGPUBufferDescriptor descriptor = {};
    descriptor.label = View(label);
    descriptor.usage = usage;
    descriptor.size = size;
    return {wgpuDeviceCreateBuffer(get(), &descriptor), wgpuBufferRelease};
  }

  // Whether a texture_2d<f32>, or the like, of this format may meet a filtering sampler.
  bool CanFilter(WGPUTextureFormat format) const {
    switch (format) {
      case WGPUTextureFormat_R32Float:
      case WGPUTextureFormat_RG32Float:
      case WGPUTextureFormat_RGBA32Float:
        return wgpuDeviceHasFeature(get(), WGPUFeatureName_Float32Filterable);
      case WGPUTextureFormat_Depth16Unorm:
      case WGPUTextureFormat_Depth24Plus:
      case WGPUTextureFormat_Depth24PlusStencil8:
      case WGPUTextureFormat_Depth32Float:
      case WGPUTextureFormat_Depth32FloatStencil8: return false;
      default: return true;
    }
  }

 private:
  Owned<WGPUDevice> device_;
  Owned<WGPUQueue> queue_;
  WGPULimits limits_ = {};
};

// The first error of a call. Checks go on after it, so none of them may trust an earlier one.
class Verdict {
 public:
  // Starts afresh, for a call of this name.
  void Begin(const char* subject) {
    subject_ = subject;
    error_ = Error::kNone;
    text_.clear();
  }

  // The parts of the message are text and counts. Returns false.
  template <typename... Parts>
  bool Fail(Error error, const Parts&... parts) {
    if (!ok()) return false;
    error_ = error;
    text_ = std::string(subject_) + ": ";
    (Append(parts), ...);
    return false;
  }

  bool AtMost(std::uint64_t value, std::uint64_t limit, const char* limit_name) {
    return value <= limit ||
           Fail(Error::kPastLimits, limit_name, " is ", limit, ", and this needs ", value);
  }

  bool ok() const { return error_ == Error::kNone; }
  Error error() const { return error_; }
  const std::string& text() const { return text_; }

 private:
  void Append(const char* text) { text_ += text; }
  void Append(std::uint64_t count) { text_ += std::to_string(count); }

  const char* subject_ = "";
  Error error_ = Error::kNone;
  std::string text_;
};

}  // namespace umber_runtime

#endif  // UMBER_SRC_HOST_RUNTIME_DEVICE_H_

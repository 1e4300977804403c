// SPDX-License-Identifier: Apache-2.0
//
// Runs the host class of driven.wgsl on wgpu-native. test/scripts/host_test.py builds it.
#include <gtest/gtest.h>
#include <wgpu.h>

#include <algorithm>
#include <cstring>
#include <numeric>
#include <optional>
#include <random>
#include <vector>

#include "driven.h"

namespace {

using driven_wgsl::Kernels;
using umber_host::Error;
using umber_host::Scalar;
using umber_host::Transposed;
using Words = std::vector<uint32_t>;

constexpr size_t kLengths[] = {0, 1, 2, 63, 1024, 1025, 4099, 1'000'000};
constexpr WGPUCallbackMode kMode = WGPUCallbackMode_AllowSpontaneous;

// wgpu-native ends the process at any validation error.
class HostClassTest : public testing::Test {
 protected:
  static void SetUpTestSuite() {
    const auto keep = [](auto, auto* object, WGPUStringView, void* place, void*) {
      *static_cast<decltype(object)*>(place) = object;
    };
    WGPUAdapter adapter = nullptr;
    instance_ = wgpuCreateInstance(nullptr);
    wgpuInstanceRequestAdapter(instance_, nullptr, {{}, kMode, keep, &adapter, {}});
    wgpuAdapterRequestDevice(adapter, nullptr, {{}, kMode, keep, &device_, {}});
    queue_ = wgpuDeviceGetQueue(device_);
  }

  void SetUp() override {
    kernels_.emplace(device_);
    encoder_ = wgpuDeviceCreateCommandEncoder(device_, nullptr);
  }

  void TearDown() override {
    EXPECT_GT(LiveObjects(), 0U);
    kernels_.reset();
    wgpuCommandEncoderRelease(encoder_);
    for (WGPUBuffer buffer : buffers_) wgpuBufferRelease(buffer);
    EXPECT_EQ(LiveObjects(), 0U) << "something leaks";
  }

  static size_t LiveObjects() {
    WGPUGlobalReport report;
    wgpuGenerateReport(instance_, &report);
    const WGPUHubReport& hub = report.hub;
    size_t count = 0;
    for (const WGPURegistryReport& kind :
         {hub.buffers, hub.bindGroups, hub.bindGroupLayouts, hub.pipelineLayouts, hub.shaderModules,
          hub.computePipelines, hub.textureViews, hub.samplers}) {
      count += kind.numKeptFromUser;
    }
    return count;
  }

  template <typename T = uint32_t>
  WGPUBuffer Upload(const std::vector<T>& values,
                    WGPUBufferUsage usage = WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc) {
    const size_t size = 4 * values.size();
    const WGPUBufferDescriptor descriptor = {{}, {}, usage | WGPUBufferUsage_CopyDst, size, false};
    buffers_.push_back(wgpuDeviceCreateBuffer(device_, &descriptor));
    if (size != 0) wgpuQueueWriteBuffer(queue_, buffers_.back(), 0, values.data(), size);
    return buffers_.back();
  }

  // Submits what has been recorded.
  template <typename T = uint32_t>
  std::vector<T> Read(WGPUBuffer buffer) {
    const size_t size = wgpuBufferGetSize(buffer);
    std::vector<T> values(size / 4);
    WGPUBuffer staging = Upload(values, WGPUBufferUsage_MapRead);
    wgpuCommandEncoderCopyBufferToBuffer(encoder_, buffer, 0, staging, 0, size);
    WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder_, nullptr);
    wgpuQueueSubmit(queue_, 1, &commands);
    wgpuCommandBufferRelease(commands);
    wgpuCommandEncoderRelease(encoder_);
    encoder_ = wgpuDeviceCreateCommandEncoder(device_, nullptr);
    wgpuBufferMapAsync(staging, WGPUMapMode_Read, 0, size, {{}, kMode, [](auto...) {}, {}, {}});
    wgpuDevicePoll(device_, true, nullptr);
    std::memcpy(values.data(), wgpuBufferGetConstMappedRange(staging, 0, size), size);
    wgpuBufferUnmap(staging);
    return values;
  }

  // With one more than asked for, which no service may touch.
  template <typename T>
  std::vector<T> Random(size_t count, uint32_t range = UINT32_MAX) {
    std::vector<T> values(count + 1);
    for (T& value : values) value = static_cast<T>(static_cast<int>(random_() % range - range / 2));
    return values;
  }

  template <typename T>
  void CheckScans(Scalar type, uint32_t range) {
    for (const size_t count : kLengths) {
      const std::vector<T> values = Random<T>(count, range);
      std::vector<T> inclusive = values;
      std::vector<T> exclusive = values;
      std::inclusive_scan(values.begin(), values.end() - 1, inclusive.begin());
      std::exclusive_scan(values.begin(), values.end() - 1, exclusive.begin(), T());
      WGPUBuffer first = Upload(values);
      WGPUBuffer second = Upload(values);
      EXPECT_EQ(kernels_->InclusiveScanCmd(encoder_, first, count, type), Error::kNone);
      EXPECT_EQ(kernels_->ExclusiveScanCmd(encoder_, second, count, type), Error::kNone);
      EXPECT_TRUE(Read<T>(first) == inclusive) << count;
      EXPECT_TRUE(Read<T>(second) == exclusive) << count;
    }
  }

  template <typename T>
  void CheckSort(Scalar type) {
    for (const size_t count : kLengths) {
      std::vector<T> keys = Random<T>(count);
      WGPUBuffer buffer = Upload(keys);
      EXPECT_EQ(kernels_->SortCmd(encoder_, buffer, count, type), Error::kNone);
      std::sort(keys.begin(), keys.end() - 1);
      EXPECT_TRUE(Read<T>(buffer) == keys) << count;
    }
  }

  static inline WGPUInstance instance_;
  static inline WGPUDevice device_;
  static inline WGPUQueue queue_;
  std::optional<Kernels> kernels_;
  WGPUCommandEncoder encoder_ = nullptr;
  std::vector<WGPUBuffer> buffers_;
  std::mt19937 random_;
};

TEST_F(HostClassTest, EachCallSeesItsOwnUniforms) {
  for (const uint32_t uniform_bytes : {1U << 20, 2000U, 0U}) {
    kernels_.emplace(device_, umber_host::Config{uniform_bytes, 256});
    Words expected(100);
    WGPUBuffer out = Upload(expected);
    for (uint32_t i = 0; i < expected.size(); ++i) {
      EXPECT_EQ(kernels_->StoreOneCmd(encoder_, {i, {}, {0, 0, i}}, 1000 * i, out, 1),
                Error::kNone);
      expected[i] = 1003 * i;
    }
    EXPECT_EQ(kernels_->cached_bind_groups(), 3U);  // One for each group.
    EXPECT_EQ(Read(out), expected);
  }
}

TEST_F(HostClassTest, TheCacheIsBounded) {
  kernels_.emplace(device_, umber_host::Config{4096, 5});
  WGPUBuffer out = Upload(Words(64 * 20));
  for (uint32_t i = 0; i < 20; ++i) {
    EXPECT_EQ(kernels_->StoreOneCmd(encoder_, {}, i, {out, 256 * i, 4}, 1), Error::kNone);
    EXPECT_LE(kernels_->cached_bind_groups(), 5U);
  }
  kernels_->Trim();
  EXPECT_EQ(kernels_->cached_bind_groups(), 0U);
  const Words got = Read(out);
  for (uint32_t i = 0; i < 20; ++i) EXPECT_EQ(got[64 * i], i);
}

TEST_F(HostClassTest, ThreadsRoundUpAndMayBeIndirect) {
  WGPUBuffer direct = Upload(Words(64));
  WGPUBuffer indirect = Upload(Words(64));
  WGPUBuffer counts = Upload(Words{9, 2, 1, 1}, WGPUBufferUsage_Indirect);
  EXPECT_EQ(kernels_->MarkCmd(encoder_, direct, {5, 1}), Error::kNone);
  EXPECT_EQ(kernels_->MarkCmd(encoder_, direct, {16, 0}), Error::kNone);
  EXPECT_EQ(kernels_->MarkIndirectCmd(encoder_, indirect, {counts, 4}), Error::kNone);
  Words expected(64);
  for (const int row : {0, 1}) std::fill_n(expected.begin() + 16 * row, 8, 1);
  EXPECT_EQ(Read(direct), expected);
  EXPECT_EQ(Read(indirect), expected);
}

TEST_F(HostClassTest, TexturesAndSamplers) {
  WGPUTextureDescriptor descriptor = {};
  descriptor.usage = WGPUTextureUsage_StorageBinding | WGPUTextureUsage_TextureBinding;
  descriptor.dimension = WGPUTextureDimension_2D;
  descriptor.size = {1, 1, 1};
  descriptor.format = WGPUTextureFormat_RGBA8Unorm;
  descriptor.mipLevelCount = descriptor.sampleCount = 1;
  WGPUTexture texture = wgpuDeviceCreateTexture(device_, &descriptor);
  WGPUTextureView view = wgpuTextureCreateView(texture, nullptr);
  WGPUSampler sampler = wgpuDeviceCreateSampler(device_, nullptr);
  WGPUBuffer out = Upload(Words(1));
  EXPECT_EQ(kernels_->PaintCmd(encoder_, view, 1), Error::kNone);
  EXPECT_EQ(kernels_->LookCmd(encoder_, out, view, nullptr, 1), Error::kNullResource);
  EXPECT_EQ(kernels_->LookCmd(encoder_, out, view, sampler, 1), Error::kNone);
  EXPECT_EQ(Read(out), Words{0xFF996633});
  wgpuSamplerRelease(sampler);
  wgpuTextureViewRelease(view);
  wgpuTextureRelease(texture);
}

TEST_F(HostClassTest, WrongCallsAreReturnedErrors) {
  Kernels& k = *kernels_;
  WGPUBuffer out = Upload(Words(128));
  WGPUBuffer three = Upload(Words(3));
  EXPECT_EQ(k.SortCmd_1(encoder_, out, three, 1), Error::kBufferTooSmall);
  EXPECT_EQ(k.SortCmd_1(encoder_, {out, 0, 4}, {out, 256}, 1), Error::kAliased);
  EXPECT_EQ(k.MarkCmd(encoder_, {out, 256, 260}, 1), Error::kBufferTooSmall);
  EXPECT_EQ(k.MarkCmd(encoder_, {out, 1024}, 1), Error::kBufferTooSmall);
  EXPECT_EQ(k.MarkCmd(encoder_, {out, 2}, 1), Error::kMisaligned);
  EXPECT_EQ(k.MarkCmd(encoder_, nullptr, 1), Error::kNullResource);
  EXPECT_EQ(k.MarkCmd(encoder_, Upload(Words(4), WGPUBufferUsage_Vertex), 1), Error::kWrongUsage);
  EXPECT_EQ(k.MarkCmd(encoder_, out, 4 * 65535 + 1), Error::kPastLimits);
  EXPECT_EQ(k.MarkCmd(encoder_, out, {1, UINT64_MAX}), Error::kPastLimits);
  EXPECT_EQ(k.MarkIndirectCmd(encoder_, out, three), Error::kWrongUsage);
  EXPECT_EQ(k.TooWideCmd(encoder_, 1), Error::kPastLimits);
  EXPECT_EQ(k.SortCmd(encoder_, out, 129), Error::kBufferTooSmall);
  EXPECT_EQ(k.CopyCmd(encoder_, out, three, 4), Error::kBufferTooSmall);
  EXPECT_EQ(k.InclusiveScanCmd(encoder_, out, UINT64_MAX), Error::kPastLimits);
  EXPECT_EQ(Read(out), Words(128));
}

TEST_F(HostClassTest, Copy) {
  for (const size_t count : kLengths) {
    Words values = Random<uint32_t>(count);
    WGPUBuffer copy = Upload(Words(count + 1));
    EXPECT_EQ(kernels_->CopyCmd(encoder_, Upload(values), copy, count), Error::kNone);
    values.back() = 0;
    EXPECT_TRUE(Read(copy) == values) << count;
  }
}

TEST_F(HostClassTest, Scan) {
  CheckScans<uint32_t>(Scalar::kU32, UINT32_MAX);
  CheckScans<int32_t>(Scalar::kI32, 1001);
  CheckScans<float>(Scalar::kF32, 9);  // Small integers add exactly in any order.
}

TEST_F(HostClassTest, Sort) {
  CheckSort<uint32_t>(Scalar::kU32);
  CheckSort<int32_t>(Scalar::kI32);
  CheckSort<float>(Scalar::kF32);
}

TEST_F(HostClassTest, MatMul) {
  const uint32_t shapes[][3] = {{0, 3, 3}, {2, 2, 0}, {1, 1, 1}, {17, 35, 50}, {1000, 1000, 2}};
  for (const auto& [rows, columns, depth] : shapes) {
    for (const Transposed flip : {Transposed::kNone, Transposed::kLeft, Transposed::kRight}) {
      if (rows == 1000 && flip != Transposed::kRight) continue;
      const std::vector<float> left = Random<float>(rows * depth, 19);
      const std::vector<float> right = Random<float>(depth * columns, 19);
      std::vector<float> expected(rows * columns + 1, 7);
      WGPUBuffer product = Upload(expected);
      for (uint32_t i = 0; i < rows * columns; ++i) {
        const uint32_t row = i / columns;
        const uint32_t column = i % columns;
        expected[i] = 0;
        for (uint32_t k = 0; k < depth; ++k) {
          expected[i] +=
              left[flip == Transposed::kLeft ? k * rows + row : row * depth + k] *
              right[flip == Transposed::kRight ? column * depth + k : k * columns + column];
        }
      }
      EXPECT_EQ(kernels_->MatMulCmd(encoder_, Upload(left), Upload(right), product, rows, columns,
                                    depth, flip),
                Error::kNone);
      EXPECT_TRUE(Read<float>(product) == expected) << rows << " by " << columns;
    }
  }
}

}  // namespace

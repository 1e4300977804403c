// SPDX-License-Identifier: Apache-2.0
//
// Runs the host class of driven.wgsl on wgpu-native. test/scripts/host_test.py builds it.
#include <gtest/gtest.h>
#include <wgpu.h>

#include <algorithm>
#include <functional>
#include <numeric>
#include <optional>
#include <random>
#include <vector>

#include "driven.h"
#include "test/host/device.h"

namespace {

using driven_wgsl::Kernels;
using umber_host::Error;
using umber_host::Scalar;
using umber_host::Transposed;
using Words = std::vector<uint32_t>;

// Around the sizes of the services' blocks.
constexpr size_t kLengths[] = {0, 1, 2, 63, 1536, 1537, 2048, 3839, 3840, 3841, 4099, 300'007};

TestDevice& Gpu() {
  static TestDevice device;
  return device;
}

class HostClassTest : public testing::Test {
 protected:
  void SetUp() override { kernels_.emplace(device_); }

  void TearDown() override {
    EXPECT_GT(Gpu().LiveObjects(), 0U);
    kernels_.reset();
    Gpu().ReleaseBuffers();
    for (WGPUTextureView view : views_) wgpuTextureViewRelease(view);
    EXPECT_EQ(Gpu().LiveObjects(), 0U) << "something leaks";
  }

  static WGPUCommandEncoder Encoder() { return Gpu().encoder(); }

  template <typename T = uint32_t>
  static WGPUBuffer Upload(const std::vector<T>& values,
                           WGPUBufferUsage usage = WGPUBufferUsage_Storage |
                                                   WGPUBufferUsage_CopySrc) {
    return Gpu().Upload(values, usage);
  }

  template <typename T = uint32_t>
  static std::vector<T> Read(WGPUBuffer buffer) {
    return Gpu().Read<T>(buffer);
  }

  // One row of texels. It becomes `texture_`.
  WGPUTextureView NewTexture(WGPUTextureFormat format, WGPUTextureUsage usage, uint32_t width = 1) {
    WGPUTextureDescriptor descriptor = {};
    descriptor.usage = usage;
    descriptor.dimension = WGPUTextureDimension_2D;
    descriptor.size = {width, 1, 1};
    descriptor.format = format;
    descriptor.mipLevelCount = descriptor.sampleCount = 1;
    texture_ = wgpuDeviceCreateTexture(device_, &descriptor);
    return views_.emplace_back(wgpuTextureCreateView(texture_, nullptr));
  }

  // The four pixels of a render pass in which `draw` has recorded.
  Words Render(const std::function<void(WGPURenderPassEncoder)>& draw) {
    WGPURenderPassColorAttachment color = {};
    color.view = NewTexture(WGPUTextureFormat_RGBA8Unorm,
                            WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopySrc, 4);
    color.depthSlice = WGPU_DEPTH_SLICE_UNDEFINED;
    color.loadOp = WGPULoadOp_Clear;
    color.storeOp = WGPUStoreOp_Store;
    const WGPURenderPassDescriptor descriptor = {{}, {}, 1, &color, {}, {}, {}};
    WGPURenderPassEncoder pass = wgpuCommandEncoderBeginRenderPass(Encoder(), &descriptor);
    draw(pass);
    wgpuRenderPassEncoderEnd(pass);
    wgpuRenderPassEncoderRelease(pass);
    const WGPUTexelCopyTextureInfo from = {texture_, 0, {}, WGPUTextureAspect_All};
    const WGPUTexelCopyBufferInfo to = {{0, 256, 1}, Upload(Words(4))};
    const WGPUExtent3D size = {4, 1, 1};
    wgpuCommandEncoderCopyTextureToBuffer(Encoder(), &from, &to, &size);
    return Read(to.buffer);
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
      EXPECT_EQ(kernels_->InclusiveScanCmd(Encoder(), first, count, type), Error::kNone);
      EXPECT_EQ(kernels_->ExclusiveScanCmd(Encoder(), second, count, type), Error::kNone);
      EXPECT_TRUE(Read<T>(first) == inclusive) << count;
      EXPECT_TRUE(Read<T>(second) == exclusive) << count;
    }
  }

  template <typename T>
  void CheckSort(Scalar type) {
    for (const size_t count : kLengths) {
      std::vector<T> keys = Random<T>(count);
      WGPUBuffer buffer = Upload(keys);
      EXPECT_EQ(kernels_->SortCmd(Encoder(), buffer, count, type), Error::kNone);
      std::sort(keys.begin(), keys.end() - 1);
      EXPECT_TRUE(Read<T>(buffer) == keys) << count;
    }
  }

  WGPUDevice device_ = Gpu().device();
  std::optional<Kernels> kernels_;
  WGPUTexture texture_ = nullptr;
  std::vector<WGPUTextureView> views_;
  std::mt19937 random_;
};

TEST_F(HostClassTest, EachCallSeesItsOwnUniforms) {
  for (const uint32_t uniform_bytes : {1U << 20, 2000U, 0U}) {
    kernels_.emplace(device_, umber_host::Config{uniform_bytes, 256});
    Words expected(100);
    WGPUBuffer out = Upload(expected);
    for (uint32_t i = 0; i < expected.size(); ++i) {
      EXPECT_EQ(kernels_->StoreOneCmd(Encoder(), {i, {}, {0, 0, i}}, 1000 * i, out, 1),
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
    EXPECT_EQ(kernels_->StoreOneCmd(Encoder(), {}, i, {out, 256 * i, 4}, 1), Error::kNone);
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
  EXPECT_EQ(kernels_->MarkCmd(Encoder(), direct, {5, 1}), Error::kNone);
  EXPECT_EQ(kernels_->MarkCmd(Encoder(), direct, {16, 0}), Error::kNone);
  EXPECT_EQ(kernels_->MarkIndirectCmd(Encoder(), indirect, {counts, 4}), Error::kNone);
  Words expected(64);
  for (const int row : {0, 1}) std::fill_n(expected.begin() + 16 * row, 8, 1);
  EXPECT_EQ(Read(direct), expected);
  EXPECT_EQ(Read(indirect), expected);
}

TEST_F(HostClassTest, TexturesAndSamplers) {
  WGPUTextureView view =
      NewTexture(WGPUTextureFormat_RGBA8Unorm,
                 WGPUTextureUsage_StorageBinding | WGPUTextureUsage_TextureBinding);
  WGPUSampler sampler = wgpuDeviceCreateSampler(device_, nullptr);
  WGPUBuffer out = Upload(Words(1));
  EXPECT_EQ(kernels_->PaintCmd(Encoder(), view, 1), Error::kNone);
  EXPECT_EQ(kernels_->LookCmd(Encoder(), out, view, nullptr, 1), Error::kNullResource);
  EXPECT_EQ(kernels_->LookCmd(Encoder(), out, view, sampler, 1), Error::kNone);
  EXPECT_EQ(Read(out), Words{0xFF996633});

  // This device cannot filter such a texture, and the same kernel must still take the other.
  WGPUTextureView wide = NewTexture(WGPUTextureFormat_RGBA32Float,
                                    WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopyDst);
  const float texel[] = {1, 0, 0.2F, 1};
  const WGPUTexelCopyTextureInfo to = {texture_, 0, {}, WGPUTextureAspect_All};
  const WGPUTexelCopyBufferLayout layout = {0, 16, 1};
  const WGPUExtent3D size = {1, 1, 1};
  wgpuQueueWriteTexture(Gpu().queue(), &to, texel, sizeof(texel), &layout, &size);
  EXPECT_EQ(kernels_->LookCmd(Encoder(), out, {wide, WGPUTextureFormat_RGBA32Float}, sampler, 1),
            Error::kNone);
  EXPECT_EQ(Read(out), Words{0xFF3300FF});
  EXPECT_EQ(kernels_->LookCmd(Encoder(), out, view, sampler, 1), Error::kNone);
  EXPECT_EQ(Read(out), Words{0xFF996633});
  wgpuSamplerRelease(sampler);
}

TEST_F(HostClassTest, OverridesChangeAtRunTime) {
  Kernels& k = *kernels_;
  WGPUBuffer out = Upload(Words(16));
  EXPECT_EQ(k.CountLanesCmd(Encoder(), out, 1), Error::kMissingOverride);
  EXPECT_EQ(k.error_text(), "count_lanes: the override 'rows' has no value");

  // Seven threads are two workgroups of 6, and then three of 3.
  Kernels::Overrides overrides;
  overrides.rows = 3;
  k.SetOverrides(overrides);
  EXPECT_EQ(k.CountLanesCmd(Encoder(), out, 7), Error::kNone);
  EXPECT_EQ(k.error_text(), "");
  overrides.width = 2;
  k.SetOverrides(overrides);
  EXPECT_EQ(k.CountLanesCmd(Encoder(), out, 7), Error::kNone);
  k.Trim();
  EXPECT_EQ(Read(out), (Words{6, 6, 6, 6, 6, 6, 6, 6, 6, 12, 12, 12, 0, 0, 0, 0}));

  overrides.rows = 1000;
  overrides.blur = 2;
  EXPECT_EQ(k.SizedByAFloatCmd(Encoder(), 1), Error::kNone);
  k.SetOverrides(overrides);
  EXPECT_EQ(k.CountLanesCmd(Encoder(), out, 1), Error::kPastLimits);
  EXPECT_EQ(k.error_text(), "count_lanes: maxComputeWorkgroupSizeX is 256, and this needs 1000");
  EXPECT_EQ(k.SizedByAFloatCmd(Encoder(), 1), Error::kUnknownSize);
}

TEST_F(HostClassTest, EachCallSeesItsOwnImmediates) {
  WGPUBuffer out = Upload(Words(2));
  EXPECT_EQ(kernels_->StoreImmediateCmd(Encoder(), 1, out, {0, {}, {0, 10, 0}}, 1), Error::kNone);
  EXPECT_EQ(kernels_->StoreImmediateCmd(Encoder(), 2, out, {1, {}, {0, 20, 0}}, 1), Error::kNone);
  EXPECT_EQ(Read(out), (Words{11, 22}));
}

TEST_F(HostClassTest, TimestampsSpanOneCall) {
  const WGPUQuerySetDescriptor descriptor = {{}, {}, WGPUQueryType_Timestamp, 4};
  WGPUQuerySet queries = wgpuDeviceCreateQuerySet(device_, &descriptor);
  WGPUBuffer keys = Upload(Random<uint32_t>(5000));
  WGPUBuffer times = Upload(Words(8), WGPUBufferUsage_QueryResolve | WGPUBufferUsage_CopySrc);
  EXPECT_EQ(kernels_->With({"first", queries}).SortCmd(Encoder(), keys, 5000), Error::kNone);
  EXPECT_EQ(kernels_->With({"empty", queries, 2, 3}).MarkCmd(Encoder(), keys, 0), Error::kNone);
  EXPECT_EQ(kernels_->SortCmd(Encoder(), keys, 5000), Error::kNone);
  wgpuCommandEncoderResolveQuerySet(Encoder(), queries, 0, 4, times, 0);
  const std::vector<uint64_t> ticks = Read<uint64_t>(times);
  EXPECT_LT(ticks[0], ticks[1]);
  EXPECT_TRUE(std::is_sorted(ticks.begin(), ticks.end()));
  wgpuQuerySetRelease(queries);
}

TEST_F(HostClassTest, Draws) {
  using driven_wgsl::Corner;
  using Place = driven_wgsl::KernelInfo<driven_wgsl::kernels::place>;
  using Shift = std::array<float, 2>;
  Kernels& k = *kernels_;
  // A triangle that covers the centre of the first pixel alone.
  const std::array<float, 4> red = {0.2F, 0, 0, 0.2F};
  const std::vector<Corner> corners = {
      {{-1, -1, 0}, {}, red}, {{-0.5, -1, 0}, {}, red}, {{-0.75, 1, 0}, {}, red}};
  std::vector<Place::Vertex> whole;
  for (const Corner& corner : corners) whole.push_back({corner.at, corner.color, {0, 0}});
  WGPUBuffer vertices = Upload(whole, WGPUBufferUsage_Vertex);
  const umber_host::RenderState plain({WGPUTextureFormat_RGBA8Unorm});

  umber_host::RenderState adding = plain;
  const WGPUBlendComponent sum = {WGPUBlendOperation_Add, WGPUBlendFactor_One, WGPUBlendFactor_One};
  adding.targets[0].blend = {sum, sum};
  adding.vertex_layouts = {{sizeof(Corner), Place::kAttributesOfCorner},
                           {sizeof(Shift), {{2, "float32x2", 0}}, WGPUVertexStepMode_Instance}};
  umber_host::Draw instanced = {3};
  instanced.vertices = {Upload(corners, WGPUBufferUsage_Vertex),
                        Upload(std::vector<Shift>{{0, 0}, {1, 0}}, WGPUBufferUsage_Vertex)};
  instanced.instances = 2;
  umber_host::Draw indirect = instanced;
  indirect.indices = Upload(std::vector<uint16_t>{9, 0, 1, 2}, WGPUBufferUsage_Index);
  indirect.index_format = WGPUIndexFormat_Uint16;
  indirect.indirect = Upload(Words{3, 2, 1, 0, 0}, WGPUBufferUsage_Indirect);

  const Words pixels = Render([&](WGPURenderPassEncoder pass) {
    EXPECT_EQ(k.With({"one"}).DrawPlaceTintCmd(pass, plain, 2, {3, {vertices}}), Error::kNone);
    k.Trim();
    EXPECT_EQ(k.DrawPlaceTintCmd(pass, adding, 1, instanced), Error::kNone);
    EXPECT_EQ(k.DrawPlaceTintCmd(pass, adding, 1, indirect), Error::kNone);

    EXPECT_EQ(k.DrawPlaceTintCmd(pass, plain, 1, {4, {vertices}}), Error::kBufferTooSmall);
    EXPECT_EQ(k.DrawPlaceTintCmd(pass, plain, 1, {3, {vertices}, vertices}), Error::kWrongUsage);
    EXPECT_EQ(k.DrawPlaceTintCmd(pass, plain, 1, instanced), Error::kWrongVertices);
    adding.vertex_layouts.pop_back();
    EXPECT_EQ(k.DrawPlaceTintCmd(pass, adding, 1, {3, {vertices}}), Error::kWrongVertices);
    EXPECT_EQ(k.error_text(), "place: location 2 needs exactly one attribute");
  });
  EXPECT_EQ(pixels, (Words{0xCC0000CC, 0, 0x66000066, 0}));
}

TEST_F(HostClassTest, WrongCallsAreReturnedErrors) {
  Kernels& k = *kernels_;
  WGPUBuffer out = Upload(Words(128));
  WGPUBuffer three = Upload(Words(3));
  EXPECT_EQ(k.SortCmd_1(Encoder(), out, three, 1), Error::kBufferTooSmall);
  EXPECT_EQ(k.error_text(), "sort: 'four' has 12 bytes, and needs 16");
  EXPECT_STREQ(ErrorText(Error::kBufferTooSmall), "a buffer is too small");
  EXPECT_EQ(k.SortCmd_1(Encoder(), {out, 0, 4}, {out, 256}, 1), Error::kAliased);
  EXPECT_EQ(k.MarkCmd(Encoder(), {out, 256, 260}, 1), Error::kBufferTooSmall);
  EXPECT_EQ(k.MarkCmd(Encoder(), {out, 1024}, 1), Error::kBufferTooSmall);
  EXPECT_EQ(k.MarkCmd(Encoder(), {out, 2}, 1), Error::kMisaligned);
  EXPECT_EQ(k.MarkCmd(Encoder(), nullptr, 1), Error::kNullResource);
  EXPECT_EQ(k.MarkCmd(Encoder(), Upload(Words(4), WGPUBufferUsage_Vertex), 1), Error::kWrongUsage);
  EXPECT_EQ(k.MarkCmd(Encoder(), out, 4 * 65535 + 1), Error::kPastLimits);
  EXPECT_EQ(k.MarkCmd(Encoder(), out, {1, UINT64_MAX}), Error::kPastLimits);
  EXPECT_EQ(k.MarkIndirectCmd(Encoder(), out, three), Error::kWrongUsage);
  EXPECT_EQ(k.TooWideCmd(Encoder(), 1), Error::kPastLimits);
  EXPECT_EQ(k.SortCmd(Encoder(), out, 129), Error::kBufferTooSmall);
  EXPECT_EQ(k.CopyCmd(Encoder(), out, three, 4), Error::kBufferTooSmall);
  EXPECT_EQ(k.InclusiveScanCmd(Encoder(), out, UINT64_MAX), Error::kPastLimits);
  EXPECT_EQ(Read(out), Words(128));
}

TEST_F(HostClassTest, Copy) {
  for (const size_t count : kLengths) {
    Words values = Random<uint32_t>(count);
    WGPUBuffer copy = Upload(Words(count + 1));
    EXPECT_EQ(kernels_->CopyCmd(Encoder(), Upload(values), copy, count), Error::kNone);
    values.back() = 0;
    EXPECT_TRUE(Read(copy) == values) << count;
  }
}

TEST_F(HostClassTest, Scan) {
  CheckScans<uint32_t>(Scalar::kU32, UINT32_MAX);
  Words ones(2'400'003, 1);  // Its totals take more than one block.
  WGPUBuffer buffer = Upload(ones);
  EXPECT_EQ(kernels_->ExclusiveScanCmd(Encoder(), buffer, ones.size()), Error::kNone);
  std::iota(ones.begin(), ones.end(), 0);
  EXPECT_TRUE(Read(buffer) == ones);
  CheckScans<int32_t>(Scalar::kI32, 1001);
  CheckScans<float>(Scalar::kF32, 9);  // Small integers add exactly in any order.
}

TEST_F(HostClassTest, Sort) {
  CheckSort<uint32_t>(Scalar::kU32);
  CheckSort<int32_t>(Scalar::kI32);
  CheckSort<float>(Scalar::kF32);
}

TEST_F(HostClassTest, SortPairsIsStable) {
  for (const size_t count : kLengths) {
    const std::vector<int32_t> keys = Random<int32_t>(count, 1000);
    Words order(count + 1);
    std::iota(order.begin(), order.end(), 0);
    WGPUBuffer sorted = Upload(keys);
    WGPUBuffer values = Upload(order);
    EXPECT_EQ(kernels_->SortPairsCmd(Encoder(), sorted, values, count, Scalar::kI32), Error::kNone);
    std::stable_sort(order.begin(), order.end() - 1,
                     [&](uint32_t a, uint32_t b) { return keys[a] < keys[b]; });
    std::vector<int32_t> expected;
    for (const uint32_t index : order) expected.push_back(keys[index]);
    EXPECT_TRUE(Read(values) == order) << count;
    EXPECT_TRUE(Read<int32_t>(sorted) == expected) << count;
  }
  WGPUBuffer both = Upload(Words(8));
  EXPECT_EQ(kernels_->SortPairsCmd(Encoder(), both, both, 8), Error::kAliased);
}

TEST_F(HostClassTest, MatMul) {
  const uint32_t shapes[][3] = {{0, 3, 3},      {2, 2, 0},   {1, 1, 1},      {17, 35, 50},
                                {132, 260, 20}, {129, 5, 1}, {1000, 1000, 2}};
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
      EXPECT_EQ(kernels_->MatMulCmd(Encoder(), Upload(left), Upload(right), product, rows, columns,
                                    depth, flip),
                Error::kNone);
      EXPECT_TRUE(Read<float>(product) == expected) << rows << " by " << columns;
    }
  }
}

}  // namespace

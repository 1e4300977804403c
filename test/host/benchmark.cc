// SPDX-License-Identifier: Apache-2.0
//
// Usage: benchmark [LOG2_COUNT]
// Times the service kernels on wgpu-native, beside the device's bandwidth and arithmetic peak, and
// checks their results. test/host/benchmark builds it.
#include <wgpu.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <numeric>
#include <random>
#include <string>
#include <vector>

#include "peaks.h"
#include "test/host/device.h"

namespace {

using umber_host::Error;
using umber_host::Transposed;
using Words = std::vector<uint32_t>;

constexpr uint32_t kRuns = 21;

class Benchmark : TestDevice {
 public:
  explicit Benchmark(uint32_t count) : TestDevice(true), count_(count), kernels_(device()) {
    const WGPUQuerySetDescriptor queries = {{}, {}, WGPUQueryType_Timestamp, 2 * kRuns};
    queries_ = wgpuDeviceCreateQuerySet(device(), &queries);
    times_ =
        Upload(Words(size_t{4} * kRuns), WGPUBufferUsage_QueryResolve | WGPUBufferUsage_CopySrc);
    std::generate_n(std::back_inserter(words_), count, std::mt19937());
    input_ = Upload(words_);
    data_ = Upload(words_);
    std::printf("%s, %u words\n", name().c_str(), count);
  }

  bool Run() {
    MeasurePeaks();
    MeasureCopyAndScan();
    MeasureSorts();
    // The largest matrices have a quarter as many elements as the other tests.
    const auto side = static_cast<uint32_t>(std::sqrt(count_ / 4));
    MeasureMultiply(side / 4, Transposed::kNone, "");
    MeasureMultiply(side, Transposed::kNone, "");
    MeasureMultiply(side, Transposed::kLeft, ", left transposed");
    MeasureMultiply(side, Transposed::kRight, ", right transposed");
    return all_right_;
  }

 private:
  // A GPU lowers its clocks while the CPU checks results, and takes a while to raise them again.
  void WarmUp() {
    const auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds(500);
    while (std::chrono::steady_clock::now() < end) {
      for (int i = 0; i < 8; ++i) Require(MultiplyAdd(kernels_));
      Read(times_);
    }
  }

  // The median of the seconds that the call's pass takes. Each run starts from the same `data_`.
  double Time(const std::function<Error(peaks_wgsl::Kernels&)>& call) {
    Require(call(kernels_));  // This makes the pipelines.
    WarmUp();
    for (uint32_t run = 0; run < kRuns; ++run) {
      wgpuCommandEncoderCopyBufferToBuffer(encoder(), input_, 0, data_, 0, uint64_t{4} * count_);
      Require(call(kernels_.With({"timed", queries_, 2 * run, 2 * run + 1})));
    }
    wgpuCommandEncoderResolveQuerySet(encoder(), queries_, 0, 2 * kRuns, times_, 0);
    const std::vector<uint64_t> ticks = Read<uint64_t>(times_);
    std::vector<uint64_t> spans;
    for (size_t run = 0; run < kRuns; ++run) spans.push_back(ticks[2 * run + 1] - ticks[2 * run]);
    std::sort(spans.begin(), spans.end());
    return 1e-9 * wgpuQueueGetTimestampPeriod(queue()) * static_cast<double>(spans[kRuns / 2]);
  }

  void Require(Error error) const {
    if (error != Error::kNone) std::exit((std::puts(kernels_.error_text().c_str()), 1));
  }

  Error MultiplyAdd(peaks_wgsl::Kernels& k) {
    return k.MultiplyAddCmd(encoder(), data_, {0.999F, 0.5F}, count_ / 64);
  }

  void Report(const std::string& name, double seconds, double amount, const char* unit,
              double floor, bool right) {
    std::printf("%-36s %8.3f ms %9.1f %-10s %3.0f%% of peak%s\n", name.c_str(), 1e3 * seconds,
                1e-9 * amount / seconds, unit, 100 * floor / seconds, right ? "" : "  WRONG");
    all_right_ &= right;
  }

  void MeasurePeaks() {
    copy_ = Time([&](auto& k) { return k.MoveBytesCmd(encoder(), input_, data_, count_ / 8); });
    Report("peak: read and write", copy_, 8.0 * count_, "GB/s", copy_, true);
    const double flops = count_ / 64.0 * peaks_wgsl::constants::kFlopsPerThread;
    const double seconds = Time([&](auto& k) { return MultiplyAdd(k); });
    flop_ = seconds / flops;
    Report("peak: multiply-add", seconds, flops, "GFLOP/s", seconds, true);
  }

  // The floor of a scan is a copy, which reads and writes each word once.
  void MeasureCopyAndScan() {
    WGPUBuffer copy = Upload(Words(count_));
    double seconds = Time([&](auto& k) { return k.CopyCmd(encoder(), data_, copy, count_); });
    Report("copy", seconds, 8.0 * count_, "GB/s", copy_, Read(copy) == words_);
    Words sums(count_);
    std::inclusive_scan(words_.begin(), words_.end(), sums.begin());
    seconds = Time([&](auto& k) { return k.InclusiveScanCmd(encoder(), data_, count_); });
    Report("scan", seconds, count_, "G words/s", copy_, Read(data_) == sums);
  }

  // The floor of a sort is a copy of all that it moves, for each of its four passes.
  void MeasureSorts() {
    const double keys_alone = Time([&](auto& k) { return k.SortCmd(encoder(), data_, count_); });
    const Words keys = Read(data_);
    Words indices(count_);
    std::iota(indices.begin(), indices.end(), 0);
    WGPUBuffer first_values = Upload(indices);
    WGPUBuffer values = Upload(indices);
    const double with_values = Time([&](auto& k) {
      wgpuCommandEncoderCopyBufferToBuffer(encoder(), first_values, 0, values, 0, 4ULL * count_);
      return k.SortPairsCmd(encoder(), data_, values, count_);
    });
    // Pairs that ascend strictly, each of which is in the input, are the input sorted.
    indices = Read(values);
    bool right = Read(data_) == keys;
    for (uint32_t i = 0; i < count_ && right; ++i) {
      right = indices[i] < count_ && words_[indices[i]] == keys[i] &&
              (i == 0 || std::pair(keys[i - 1], indices[i - 1]) < std::pair(keys[i], indices[i]));
    }
    Report("sort", keys_alone, count_, "G keys/s", 4 * copy_, right);
    Report("sort with values", with_values, count_, "G pairs/s", 8 * copy_, right);
  }

  void MeasureMultiply(uint32_t side, Transposed flip, const char* remark) {
    const size_t size = size_t{side} * side;
    std::vector<float> a(size);
    std::vector<float> b(size);
    for (size_t i = 0; i < size; ++i) {
      a[i] = static_cast<float>(words_[i]) / 2147483648.0F - 1;
      b[i] = static_cast<float>(words_[size + i]) / 2147483648.0F - 1;
    }
    WGPUBuffer left = Upload(a);
    WGPUBuffer right = Upload(b);
    WGPUBuffer product = Upload(std::vector<float>(size, NAN));
    const double seconds = Time([&](auto& k) {
      return k.MatMulCmd(encoder(), left, right, product, side, side, side, flip);
    });
    const std::vector<float> got = Read<float>(product);
    bool close = std::all_of(got.begin(), got.end(), [](float x) { return std::isfinite(x); });
    for (size_t sample = 0; sample < 256; ++sample) {
      const size_t row = words_[2 * sample] % side;
      const size_t column = words_[2 * sample + 1] % side;
      double sum = 0;
      for (size_t k = 0; k < side; ++k) {
        sum += double{a[flip == Transposed::kLeft ? k * side + row : row * side + k]} *
               b[flip == Transposed::kRight ? column * side + k : k * side + column];
      }
      close &= std::abs(got[row * side + column] - sum) < 1e-6 * side;
    }
    const double flops = 2.0 * side * side * side;
    Report("multiply " + std::to_string(side) + remark, seconds, flops, "GFLOP/s", flops * flop_,
           close);
  }

  const uint32_t count_;
  peaks_wgsl::Kernels kernels_;
  Words words_;
  WGPUQuerySet queries_;
  WGPUBuffer times_;
  WGPUBuffer input_;
  WGPUBuffer data_;
  double copy_ = 0;  // The seconds of the fastest copy of `count_` words.
  double flop_ = 0;  // The seconds of one operation.
  bool all_right_ = true;
};

}  // namespace

int main(int argc, char** argv) {
  const int bits = argc > 1 ? std::atoi(argv[1]) : 26;
  if (bits < 12 || bits > 26) return std::puts("LOG2_COUNT is from 12 to 26"), 2;
  return Benchmark(1U << bits).Run() ? 0 : 1;
}

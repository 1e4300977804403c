// SPDX-License-Identifier: Apache-2.0
//
// The types of every integration header.
#ifndef UMBER_SRC_HOST_RUNTIME_TYPES_H_
#define UMBER_SRC_HOST_RUNTIME_TYPES_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#ifndef UMBER_HOST_TYPES
#define UMBER_HOST_TYPES
namespace umber_host {

// No value converts to it, so a list of initializers cannot run into it unnoticed.
template <std::size_t kBytes>
class Padding {
 public:
  const unsigned char* data() const { return bytes_; }

 private:
  unsigned char bytes_[kBytes] = {};
};

// WGSL's f16. A float is rounded to the nearest, ties to even.
struct Half {
  Half() = default;
  Half(float value) {
    std::uint32_t word;
    std::memcpy(&word, &value, 4);
    const std::uint32_t size = word & 0x7FFFFFFF;
    std::uint32_t half = size > 0x7F800000 ? 0x7E00 : size >= 0x47800000 ? 0x7C00 : 0;
    if (half == 0 && size >= 0x33000000) {
      const bool normal = size >= 0x38800000;
      const std::uint32_t shift = normal ? 13 : 126 - (size >> 23);
      const std::uint32_t digits = normal ? size - 0x38000000 : (size & 0x7FFFFF) | 0x800000;
      half = (digits + (1u << (shift - 1)) - 1 + ((digits >> shift) & 1)) >> shift;
    }
    bits = static_cast<std::uint16_t>(half | ((word >> 16) & 0x8000));
  }
  static constexpr Half FromBits(std::uint16_t pattern) {
    Half half;
    half.bits = pattern;
    return half;
  }
  operator float() const {
    const std::uint32_t size = bits & 0x7FFFu;
    const std::uint32_t word = (size << 13) + (size >= 0x7C00 ? 0x70000000 : 0x38000000);
    float value = static_cast<float>(size) / 16777216;
    if (size >= 0x400) std::memcpy(&value, &word, 4);
    return bits >= 0x8000 ? -value : value;
  }

  std::uint16_t bits = 0;
};

// What WebGPU will bind: no less than `least`, and a multiple of 4.
constexpr std::size_t BufferSize(std::size_t least, std::size_t size) {
  return ((size < least ? least : size) + 3) / 4 * 4;
}

enum class Stage { kVertex, kFragment, kCompute };
enum class ParameterKind { kBuffer, kPlainData, kTexture, kSampler, kImmediate };
enum class Access { kRead, kWrite, kReadWrite };

struct Parameter {
  const char* name;
  ParameterKind kind;
  Access access;
  std::uint32_t group;
  std::uint32_t binding;
  std::uint64_t size;    // Of the data, or the least that a buffer can have.
  std::uint64_t offset;  // Of plain data, when the kernel's is packed at multiples of 256 bytes.
};

struct VertexAttribute {
  std::uint32_t location;
  const char* format;  // A GPUVertexFormat.
  std::size_t offset;
};

}  // namespace umber_host
#endif  // UMBER_HOST_TYPES

#endif  // UMBER_SRC_HOST_RUNTIME_TYPES_H_

// SPDX-License-Identifier: Apache-2.0
//
// Which GLSL is being written, and what came with which version.
#ifndef UMBER_SRC_WRITER_GLSL_LANGUAGE_H_
#define UMBER_SRC_WRITER_GLSL_LANGUAGE_H_

#include <cstdint>
#include <string_view>

#include "src/base/diagnostics.h"
#include "umber/options.h"

namespace umber::writer::glsl {

// The first version of each dialect that has something.
struct Since {
  uint32_t es;
  uint32_t desktop;
};

inline constexpr uint32_t kNever = UINT32_MAX;

// What Umber does without in earlier versions. shader.cc lists what a shader cannot do without.
inline constexpr Since kBitFunctions = {310, 400};  // With `frexp` and `ldexp`.
inline constexpr Since kGathering = {310, 400};
inline constexpr Since kInterpolationFunctions = {320, 400};
inline constexpr Since kVaryingLocations = {310, 410};
inline constexpr Since kBindingQualifiers = {310, 420};
inline constexpr Since kPackingFunctions = {300, 420};
inline constexpr Since kDepthModes = {kNever, 420};
inline constexpr Since kArraysOfArrays = {310, 430};
inline constexpr Since kLevelQueries = {kNever, 430};
inline constexpr Since kSampleQueries = {kNever, 450};
inline constexpr Since kDerivativeControl = {kNever, 450};
inline constexpr Since kIntegerMix = {310, 450};

struct Language {
  explicit Language(const Options& options)
      : number(options.glsl_version.value_or(options.glsl_desktop ? 450 : 310)) {}

  bool IsEs() const { return number < 330; }
  // ES 3.00, the language of WebGL 2.
  bool IsWebGl() const { return number == 300; }
  bool Has(Since first) const { return number >= (IsEs() ? first.es : first.desktop); }

  void ReportLack(Diagnostics& diagnostics, Span span, std::string_view what) const {
    diagnostics.Error(span, "unsupported", "GLSL {}{}.{}0 has no {}", IsEs() ? "ES " : "",
                      number / 100, number / 10 % 10, what);
  }

  uint32_t number;  // As after #version.
};

}  // namespace umber::writer::glsl

#endif  // UMBER_SRC_WRITER_GLSL_LANGUAGE_H_

// SPDX-License-Identifier: Apache-2.0
//
// Which GLSL is being written.
#ifndef UMBER_SRC_WRITER_GLSL_LANGUAGE_H_
#define UMBER_SRC_WRITER_GLSL_LANGUAGE_H_

#include <cstdint>
#include <string_view>

#include "src/base/diagnostics.h"
#include "umber/options.h"

namespace umber::writer::glsl {

struct Language {
  static constexpr uint32_t kFirstDesktop = 450;

  explicit Language(const Options& options)
      : number(options.glsl_version.value_or(options.glsl_desktop ? kFirstDesktop : 310)) {}

  bool IsEs() const { return number < kFirstDesktop; }
  // ES 3.00, the language of WebGL 2.
  bool IsWebGl() const { return number == 300; }

  void ReportLack(Diagnostics& diagnostics, Span span, std::string_view what) const {
    diagnostics.Error(span, "unsupported", "GLSL {}{}.{}0 has no {}", IsEs() ? "ES " : "",
                      number / 100, number / 10 % 10, what);
  }

  uint32_t number;  // As after #version.
};

}  // namespace umber::writer::glsl

#endif  // UMBER_SRC_WRITER_GLSL_LANGUAGE_H_

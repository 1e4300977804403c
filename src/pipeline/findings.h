// SPDX-License-Identifier: Apache-2.0
//
// The diagnostics of a pipeline. Unlike those of one module, a diagnostic and its notes may be
// about different programs.
#ifndef UMBER_SRC_PIPELINE_FINDINGS_H_
#define UMBER_SRC_PIPELINE_FINDINGS_H_

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "src/ast/module.h"
#include "src/base/diagnostics.h"
#include "umber/diagnostic.h"

namespace umber::pipeline {

// By default nowhere, as for a fault in the options.
struct Place {
  const ast::Module* module = nullptr;
  Span span = kNowhere;
};

// The formats and pieces are those of `Diagnostics`.
class Findings {
 public:
  template <typename... Pieces>
  Findings& Add(Severity severity, Place place, const char* code, std::string_view format,
                const Pieces&... pieces) {
    return Keep(severity, place, [&](Diagnostics& sink) {
      sink.Add(severity, place.span, code, format, Viewed(pieces)...);
    });
  }
  template <typename... Pieces>
  Findings& Error(Place place, const char* code, std::string_view format, const Pieces&... pieces) {
    return Add(Severity::kError, place, code, format, pieces...);
  }
  // Adds to the last diagnostic.
  template <typename... Pieces>
  Findings& Note(Place place, std::string_view format, const Pieces&... pieces) {
    return KeepNote(place, [&](Diagnostics& sink) {
      sink.Add(Severity::kInfo, place.span, "", format, Viewed(pieces)...);
    });
  }

  // Takes those of a step that has its own. One that is here already is not repeated.
  void Append(const std::vector<Diagnostic>& diagnostics);

  bool has_errors() const { return has_errors_; }
  std::vector<Diagnostic> Take() { return std::move(diagnostics_); }

 private:
  using Reporter = absl::FunctionRef<void(Diagnostics&)>;

  // Nothing that owns memory may be copied under `Arena::Run`.
  static std::string_view Viewed(const std::string& text) { return text; }
  template <typename T>
  static T Viewed(T piece) {
    return piece;
  }

  Findings& Keep(Severity severity, Place place, Reporter report);
  Findings& KeepNote(Place place, Reporter report);

  std::vector<Diagnostic> diagnostics_;
  size_t errors_ = 0;
  size_t warnings_ = 0;
  bool has_errors_ = false;
  bool kept_last_ = false;
};

}  // namespace umber::pipeline

#endif  // UMBER_SRC_PIPELINE_FINDINGS_H_

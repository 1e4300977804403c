// SPDX-License-Identifier: Apache-2.0
//
// Attributes as written, and what the resolver decodes from them.
#ifndef UMBER_SRC_AST_ATTRIBUTE_H_
#define UMBER_SRC_AST_ATTRIBUTE_H_

#include <cstdint>
#include <optional>
#include <string_view>

#include "src/ast/expression.h"
#include "src/ast/names/enumerants.h"
#include "src/base/arena.h"
#include "src/base/span.h"

namespace umber::ast {

// The inside of diagnostic(...), in a directive or an attribute.
struct DiagnosticControl {
  SeverityControl severity = SeverityControl::kError;
  TriggeringRule rule = TriggeringRule::kUnknown;
  std::string_view rule_prefix;  // The part before the dot, if any.
  std::string_view rule_name;
  Span span;
};

// The parser checks the number of arguments, and decodes those that are context-dependent names.
struct Attribute {
  AttributeKind kind = AttributeKind::kAlign;
  BuiltinValue builtin = BuiltinValue::kNone;
  DepthMode depth_mode = DepthMode::kNone;
  Interpolation interpolation = Interpolation::kNone;
  Sampling sampling = Sampling::kNone;
  Span span;
  Expressions arguments;
  const DiagnosticControl* control = nullptr;
};

using Attributes = List<Attribute>;

// A stage input or output: a built-in value, a location, or a color of the framebuffer.
struct Io {
  BuiltinValue builtin = BuiltinValue::kNone;
  DepthMode depth_mode = DepthMode::kNone;
  // As written, so kNone stands for the default.
  Interpolation interpolation = Interpolation::kNone;
  Sampling sampling = Sampling::kNone;
  bool invariant = false;
  std::optional<uint32_t> location = std::nullopt;
  std::optional<uint32_t> blend_src = std::nullopt;
  std::string_view name = {};  // Of the parameter or member; empty for a return value.
  Span span = {};
  std::optional<uint32_t> color = std::nullopt;
};

}  // namespace umber::ast

#endif  // UMBER_SRC_AST_ATTRIBUTE_H_

// SPDX-License-Identifier: Apache-2.0
//
// What native engines add to the interface of a stage: framebuffer fetch, early depth tests, and
// integers that are flat without saying so.

#include "src/resolver/resolver.h"

namespace umber::resolver {

void Resolver::ResolveColor(const ast::Attribute& attribute, const Type* type, ast::Io& io) {
  constexpr uint32_t kLastAttachment = 7;
  Require(Extension::kFramebufferFetch, attribute.span, "@color");
  const bool fits = type->columns == 1 && !type->IsBool() && !type->Has(ast::kHas64Bits);
  if (!fits && !IsError(type)) {
    diagnostics_.Error(attribute.span, "invalid-io-type",
                       "a color is a scalar or vector of 'f32', 'f16', 'i32' or 'u32', not '{}'",
                       type);
  }
  io.color = ResolveAttributeValue(attribute, 0, kLastAttachment).value_or(0);
}

void Resolver::CheckColor(Interface& side, const ast::Io& io) {
  const uint32_t color = io.color.value_or(0);
  if (!side.is_input || side.function.stage != Stage::kFragment) {
    diagnostics_.Error(io.span, "invalid-io",
                       "'@color' is only for the inputs of a fragment shader");
  } else if (io.location || io.builtin != ast::BuiltinValue::kNone) {
    diagnostics_.Error(io.span, "invalid-io",
                       "an input with '@color' cannot also have '@location' or '@builtin'");
  } else if ((side.colors >> color & 1) != 0) {
    diagnostics_.Error(io.span, "duplicate-io", "'@color({})' is already taken", color);
  }
  side.colors |= 1U << color;
}

void Resolver::ResolveEarlyDepthTest(const ast::Attribute& attribute, ast::Function& function) {
  Require(Extension::kEarlyDepthTest, attribute.span, "@early_depth_test");
  function.early_depth_test = attribute.depth_mode;
}

// With no @interpolate at all, an integer can only have been meant to be flat.
void Resolver::ReportUnflatInteger(Interface& side, const ast::Io& io) {
  const bool is_unsaid = io.interpolation == ast::Interpolation::kNone;
  const bool passes = is_unsaid && module_.dialect == Dialect::kWgpu;
  const char* direction = side.is_input ? "input" : "output";
  Report report =
      diagnostics_.Add(passes ? Severity::kWarning : Severity::kError, io.span,
                       "invalid-interpolation", "an integer {} {} needs '@interpolate(flat)'",
                       ast::NameOf(ast::kStageNames, side.function.stage), direction);

  if (is_unsaid && !io.name.empty())
    report.Fix({io.span.begin, io.span.begin}, "@interpolate(flat) ");
  if (passes) {
    Mutable(io).interpolation = ast::Interpolation::kFlat;
    return;
  }
  side.flawed = true;
  if (side.structure) {
    report.Note(*side.structure, "its structure is an {} of '{}'", direction, side.function.name);
  }
  if (is_unsaid) report.Note(kNowhere, ast::kDialectAdvice);
}

}  // namespace umber::resolver

// SPDX-License-Identifier: Apache-2.0
#include "src/ast/extensions.h"

#include <algorithm>

namespace umber::ast {
namespace {

using enum Extension;

// What naga takes with no directive, or did in the releases that engines still use.
constexpr Extension kImpliedByWgpu[] = {
    kSubgroups,     kPrimitiveIndex,   kWgpuBindingArray, kWgpuRayQuery, kShaderInt64,   kShaderF64,
    kTextureAtomic, kBarycentricCoord, kViewInstancing,   kDrawIndex,    kEarlyDepthTest};

// Another extension that has all of this one, or else itself.
Extension StandInFor(Extension extension) {
  if (extension == kSubgroupMatrix) return kChromiumSubgroupMatrix;
  return extension == kSizedBindingArray ? kWgpuBindingArray : extension;
}

[[gnu::cold]] void ReportMissing(const Module& module, Extension extension, Span span,
                                 std::string_view feature, bool wgpu_has_it,
                                 Diagnostics& diagnostics) {
  const std::string_view name = NameOf(kExtensionNames, extension);
  const bool is_allowed = module.allowed.Has(extension);
  Report report =
      is_allowed ? diagnostics.Error(span, "extension-not-enabled", "'{}' needs 'enable {};'",
                                     feature, name)
                 : diagnostics.Error(span, "extension-not-allowed",
                                     "'{}' needs the extension '{}', which is not allowed here",
                                     feature, name);
  if (is_allowed) report.Fix({0, 0}, "enable {};\n", name);
  if (wgpu_has_it) report.Note(kNowhere, kDialectAdvice);
}

}  // namespace

void Configure(Module& module, ExtensionSet allowed, Dialect dialect) {
  module.allowed = allowed;
  module.dialect = dialect;
  if (dialect != Dialect::kWgpu) return;
  for (const Extension extension : kImpliedByWgpu) module.allowed.Add(extension);
}

void RequireExtension(Module& module, Extension extension, Span span, std::string_view feature,
                      Diagnostics& diagnostics) {
  module.used.Add(extension);
  ExtensionSet& present = NeedsEnable(extension) ? module.enabled : module.allowed;
  if (present.Has(extension)) return;
  const Extension stand_in = StandInFor(extension);
  if (module.enabled.Has(stand_in)) return;
  const bool wgpu_has_it = std::ranges::count(kImpliedByWgpu, stand_in) != 0;
  if (!wgpu_has_it || module.dialect != Dialect::kWgpu) {
    const bool by_stand_in = !module.allowed.Has(extension) && module.allowed.Has(stand_in);
    ReportMissing(module, by_stand_in ? stand_in : extension, span, feature, wgpu_has_it,
                  diagnostics);
  }
  present.Add(extension);
}

}  // namespace umber::ast

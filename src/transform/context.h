// SPDX-License-Identifier: Apache-2.0
//
// What the cloner and the transforms share while they lower one entry point.
#ifndef UMBER_SRC_TRANSFORM_CONTEXT_H_
#define UMBER_SRC_TRANSFORM_CONTEXT_H_

#include "src/ast/reach.h"
#include "src/base/arena.h"
#include "src/base/diagnostics.h"
#include "src/base/step_limit.h"
#include "src/transform/builder.h"
#include "src/transform/capabilities.h"
#include "src/transform/chain.h"
#include "src/transform/lowered.h"
#include "src/transform/memory/array_lengths.h"
#include "src/transform/pipeline/immediate_block.h"
#include "umber/options.h"

namespace umber::transform {

struct Context {
  Context(Lowered& result, const Options& wanted, const Capabilities& target, Arena& memory,
          Diagnostics& sink)
      : lowered(result),
        options(wanted),
        capabilities(target),
        arena(memory),
        diagnostics(sink),
        reach(ast::ReachOf(*result.source_entry_point, memory)),
        steps(memory, sink, "following the paths to the parts of variables"),
        builder(result, target, chain, steps, memory),
        lengths(builder, memory),
        immediates(*this) {}

  // Takes a module variable, and its resource, out of the output. No later transform sees it, and
  // nothing may name it in the end.
  static void Drop(ast::ModuleVariable& variable) { variable.dropped = true; }

  // Whether the module, if not this entry point, has some use for the extension.
  bool Uses(Extension extension) const { return lowered.source.used.Has(extension); }

  // Reports what the target cannot say, and ends the translation.
  template <typename What>
  [[noreturn]] void Refuse(Span span, What what) {
    constexpr std::string_view kTargets[] = {"SPIR-V", "MSL", "HLSL", "FXC", "GLSL"};
    diagnostics.Error(span, "unsupported", "{} has no {}", ast::NameOf(kTargets, options.target),
                      what);
    arena.Abandon(Failure::kReported);
  }

  // Whether any of them is on.
  template <typename... Workarounds>
  bool Needs(Workarounds... any) const {
    return lowered.workarounds.Has(any...);
  }

  Lowered& lowered;
  const Options& options;
  const Capabilities& capabilities;
  Arena& arena;
  Diagnostics& diagnostics;
  ast::Reach reach;  // Of the entry point, in the source.
  // A pointer or a split composite gives many accesses the same long path, so walks of it count.
  StepLimit steps;
  Chain chain;
  Builder builder;
  ArrayLengths lengths;
  ImmediateBlock immediates;
};

}  // namespace umber::transform

#endif  // UMBER_SRC_TRANSFORM_CONTEXT_H_

// SPDX-License-Identifier: Apache-2.0
//
// Keeps overrides as specialization constants, in place of their values.
//
//   override n = 4;                       constant n = 4;        // Has an id.
//   var<workgroup> t: array<f32, n * 2>;  constant a = n * 2;
//                                   =>    constant b = 0;        // Has the count's id.
//                                         constant c = b == 0;
//                                         constant d = select(b, a, c);
//                                         var<workgroup> t: array<f32, d>;
//
// So a size follows its expression unless the host sets it. Only integer and bool scalars can be
// computed this way; the cloner computes all else at run time, which will not do for a size.
#ifndef UMBER_SRC_TRANSFORM_PIPELINE_SPECIALIZER_H_
#define UMBER_SRC_TRANSFORM_PIPELINE_SPECIALIZER_H_

#include <cstdint>
#include <optional>

#include "src/base/map.h"
#include "src/transform/context.h"
#include "src/transform/pipeline/overrides.h"

namespace umber::transform {

// Must be made before the chain, so that no transform sees the constants' operations.
class Specializer {
 public:
  // Gives `overrides` a default for each that lacks one.
  Specializer(Context& context, Overrides& overrides);

  // The overrides and variables that the entry point reaches, each after those that it depends on.
  List<const ast::ModuleVariable*> ordered() const { return ordered_; }
  // The override's constant, or null if it must be computed at run time.
  const Expression* Find(const ast::Variable& override) const;
  const Type* StoreType(const ast::Variable& variable) const;

 private:
  // An `&&` or `||` whose right side is being specialized.
  struct ShortCircuit {
    const Expression* left;
    bool is_and;
    const ShortCircuit* outer;
  };

  void AddOverride(const ast::ModuleVariable& override, Overrides& overrides);
  void AddArray(const ast::ModuleVariable& variable);
  const Expression* SpecializeSize(const Expression* written);
  const Expression* Size(const Expression* written, uint32_t id);
  const Expression* Obstacle(const Expression* expression) const;
  const Expression* Specialize(const Expression* expression);
  const Expression* SpecializeBinary(const ast::Binary& binary);
  const Expression* SpecializeCall(const ast::Call& call);
  const Expression* Extreme(Op comparison, Pair operands);
  const Expression* Operation(Op op, Pair operands);
  const Expression* Select(Operands operands);
  const Expression* Convert(const Type* type, const Expression* value);
  const Expression* Define(const Expression* value, std::optional<uint32_t> id = std::nullopt,
                           const ast::Declaration* source = nullptr);

  Context& context_;
  Builder& b_;
  List<std::optional<uint32_t>> ids_;
  List<const ast::ModuleVariable*> ordered_;
  Map<const void*, const Expression*> constants_;  // By override, or by size.
  Map<const void*, const Type*> types_;            // By variable.
  const ShortCircuit* short_circuit_ = nullptr;
};

}  // namespace umber::transform

#endif  // UMBER_SRC_TRANSFORM_PIPELINE_SPECIALIZER_H_

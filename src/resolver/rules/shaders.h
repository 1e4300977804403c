// SPDX-License-Identifier: Apache-2.0
//
// The rules about a whole shader, which is an entry point and all that it statically accesses:
// what its stage cannot do, and which resources it cannot use together.
#ifndef UMBER_SRC_RESOLVER_RULES_SHADERS_H_
#define UMBER_SRC_RESOLVER_RULES_SHADERS_H_

#include <cstddef>
#include <cstdint>
#include <span>

#include "src/ast/module.h"
#include "src/ast/reach.h"
#include "src/base/arena.h"
#include "src/base/diagnostics.h"
#include "src/base/step_limit.h"
#include "src/base/vector.h"

namespace umber::resolver {

// A bit for each `Stage`.
using Stages = uint8_t;

constexpr Stages Only(Stage stage) {
  return static_cast<Stages>(1U << static_cast<unsigned>(stage));
}

class ShaderRules {
 public:
  ShaderRules(const ast::Module& module, StepLimit& steps, Arena& arena, Diagnostics& diagnostics);

  // Notes that the function being resolved calls a builtin or discards.
  void AddOperation(ast::Op op, Span span);
  // The same for a variable or a constructor, which only a compute shader may have.
  void AddSubgroupMatrix(Span span) { AddOperation(ast::Op::kConstruct, span); }
  // Callees come before their callers, and the summary is complete.
  void EndFunction(const ast::Function& function);
  // A variable with a binding point, or in the immediate address space.
  void AddResource(const ast::ModuleVariable& variable) { resources_.Push(&variable); }

  void Check();

 private:
  struct Operation {
    const ast::Function* function;
    ast::Op op;
    Span span;
  };

  bool MayExplain() const;
  ast::Reach ReachForErrors(const ast::Function& entry_point);
  void ReportStageErrors(const ast::Function& entry_point);
  void CheckResources();
  void ReportClashes(const ast::Function& entry_point);

  const ast::Module& module_;
  StepLimit& steps_;
  Arena& arena_;
  Diagnostics& diagnostics_;
  std::span<Stages> excluded_;    // By function id, callees included.
  Vector<Operation> operations_;  // The first in each function to exclude each stage.
  size_t ended_operations_ = 0;
  Stages excluded_by_operations_ = 0;
  Vector<const ast::ModuleVariable*> resources_;
  size_t explained_ = 0;  // Declarations visited to word errors; eight mentions count as one.
};

}  // namespace umber::resolver

#endif  // UMBER_SRC_RESOLVER_RULES_SHADERS_H_

// SPDX-License-Identifier: Apache-2.0
//
// The values of overrides and override-expressions in one pipeline.
#ifndef UMBER_SRC_TRANSFORM_PIPELINE_OVERRIDES_H_
#define UMBER_SRC_TRANSFORM_PIPELINE_OVERRIDES_H_

#include <cstdint>

#include "src/ast/module.h"
#include "src/ast/reach.h"
#include "src/base/arena.h"
#include "src/base/diagnostics.h"
#include "src/base/map.h"
#include "src/base/vector.h"
#include "src/constant/evaluator.h"
#include "umber/options.h"

namespace umber::transform {

// Reports pipeline-creation errors. A null value means that one has been reported.
class Overrides {
 public:
  // Checks and converts the values that the caller supplies, used or not.
  Overrides(const ast::Module& module, List<OverrideValue> supplied, Arena& arena,
            Diagnostics& diagnostics);

  // Stands in for a value that is not supplied.
  void Assume(const ast::Variable& override, const ast::Value* value) {
    states_[&override] = {value, true};
  }

  void Forget() { states_ = Map<const void*, State>(arena_); }

  // Reports each reached override that has neither a value nor a default.
  void RequireValues(const ast::Reach& reach);

  // Reports the errors in the initializers that a shader reaches, needed or not.
  void CheckInitializers(const ast::Reach& reach);

  // Of a const-expression or override-expression.
  const ast::Value* Evaluate(const ast::Expression* expression);

  // The same, for a size: through an alias, any number of variables may share its expression.
  const ast::Value* EvaluateShared(const ast::Expression* expression);
  // The value that was supplied or has been evaluated, if any.
  const ast::Value* Known(const ast::Variable* override) const {
    const State* state = states_.Find(override);
    return state != nullptr ? state->value : nullptr;
  }

  constant::Evaluator& evaluator() { return evaluator_; }

 private:
  struct State {
    const ast::Value* value = nullptr;
    bool settled = false;
  };

  void Supply(const ast::ModuleVariable& override, double number);
  const ast::Value* ValueOf(const ast::ModuleVariable& override);
  const ast::Value* EvaluateOperation(const ast::Expression& expression);

  Arena& arena_;
  Diagnostics& diagnostics_;
  constant::Evaluator evaluator_;
  Map<const void*, State> states_;  // By override, or by shared expression.
  Vector<const ast::Value*> operands_;
};

}  // namespace umber::transform

#endif  // UMBER_SRC_TRANSFORM_PIPELINE_OVERRIDES_H_

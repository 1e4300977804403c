// SPDX-License-Identifier: Apache-2.0
//
// Alias analysis: a function may not reach one variable under two names if it writes to it.
//
// Sets of variables read and written, kept for every function, would grow with the square of the
// module. So the walk only logs accesses, and afterwards they are propagated for just the variables
// that are passed by pointer, a word of them at a time.
#ifndef UMBER_SRC_RESOLVER_RULES_ALIASING_H_
#define UMBER_SRC_RESOLVER_RULES_ALIASING_H_

#include <cstddef>
#include <cstdint>
#include <span>

#include "src/ast/module.h"
#include "src/base/arena.h"
#include "src/base/diagnostics.h"
#include "src/base/step_limit.h"
#include "src/base/vector.h"

namespace umber::resolver {

// Where a pointer or reference comes from.
struct Origin {
  const ast::Variable* root = nullptr;  // The spec's root identifier.
  bool whole = true;                    // Whether it still views all that the root does.
};

class AliasAnalysis {
 public:
  AliasAnalysis(StepLimit& steps, Arena& arena, Diagnostics& diagnostics)
      : steps_(steps),
        arena_(arena),
        diagnostics_(diagnostics),
        let_origins_(arena),
        last_calls_(arena),
        accesses_(arena),
        functions_(arena),
        arguments_(arena) {}

  // These three take resolved expressions that have no errors.
  void DeclarePointer(const ast::Variable& let);
  Origin OriginOf(const ast::Expression* view) const;
  void CheckCall(const ast::Call& call);

  // Notes that the function being resolved accesses a module variable or a pointer parameter.
  void Record(const ast::Variable& root, ast::Access access);
  // Callees come before their callers.
  void EndFunction(const ast::Function& function);

  // Checks the arguments that point into module variables against what their callees do.
  void Finish(const ast::Module& module);

 private:
  // A call is logged as reading and writing its callee, which passes on both of the callee's sets.
  struct LoggedAccess {
    uint32_t declaration;
    ast::Access access;
  };
  struct LoggedFunction {
    uint32_t function;
    size_t accesses_end;
  };
  struct Argument {
    const ast::Variable* root;
    const ast::Function* callee;
    const ast::Variable* parameter;
    Span span;
  };
  // A bit for each variable of a batch.
  struct Sets {
    uint64_t read;
    uint64_t written;
  };

  void CheckAgainstEarlier(const Argument& argument, List<Argument> earlier_ones);
  void Propagate(std::span<Sets> sets) const;
  void ReportArgument(const Argument& argument, bool callee_writes);

  StepLimit& steps_;
  Arena& arena_;
  Diagnostics& diagnostics_;
  Vector<Origin> let_origins_;  // By local id.
  // The number of the last call to be passed a root. Locals and module variables alternate, by id.
  Vector<uint32_t> last_calls_;
  uint32_t call_count_ = 0;
  Vector<LoggedAccess> accesses_;
  Vector<LoggedFunction> functions_;
  Vector<Argument> arguments_;
};

}  // namespace umber::resolver

#endif  // UMBER_SRC_RESOLVER_RULES_ALIASING_H_

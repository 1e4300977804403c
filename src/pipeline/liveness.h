// SPDX-License-Identifier: Apache-2.0
//
// Which parts of a lowered stage have a bearing on its outputs and its side effects.
//
// The order of statements is not considered: if anything reads a variable, every store to it is
// needed. Members are told apart by their structure's type, so a whole copy needs none of them.
#ifndef UMBER_SRC_PIPELINE_LIVENESS_H_
#define UMBER_SRC_PIPELINE_LIVENESS_H_

#include <cstdint>

#include "src/base/map.h"
#include "src/pipeline/implications.h"
#include "src/transform/lowered.h"

namespace umber::pipeline {

class Liveness {
 public:
  // A place in the tree that must hold a value, though any will do unless the fact holds.
  struct Operand {
    const ast::Expression* const* place;
    Fact needed;
  };

  Liveness(const transform::Lowered& lowered, Arena& arena);

  // Before `Solve`: something outside the code reads the variable.
  void Observe(const ast::Variable& variable);
  void Solve() { facts_.Solve(); }

  bool IsNeeded(const ast::Variable& variable) const { return facts_.Holds(IsRead(variable)); }
  bool IsNeeded(const ast::Function& function) const { return facts_.Holds(Of(function, kCalled)); }
  bool IsNeeded(const ast::Statement* statement) const {
    return facts_.Holds(*statement_facts_.Find(statement));
  }
  bool IsNeeded(const Operand& operand) const { return facts_.Holds(operand.needed); }

  // Those that hold statements: blocks, `if`s and loops.
  List<const ast::Statement*> compounds() const { return compounds_.list(); }
  // Arguments, the members of constructed structures, and returned values.
  List<Operand> operands() const { return operands_.list(); }

 private:
  enum FunctionFact : uint8_t {
    kCalled,
    kResultRead,
    kHasEffects,        // On what is not its own, but for its parameters.
    kWritesParameters,  // What it writes through one of them is read.
    kFunctionFacts,
  };

  // The facts of the statements around one.
  struct Surroundings {
    Fact parent = Implications::kTrue;
    Fact loop = Implications::kTrue;
    Fact loop_or_switch = Implications::kTrue;
  };

  Fact IsRead(const ast::Variable& variable) const { return first_variable_ + variable.id; }
  Fact Of(const ast::Function& function, FunctionFact fact) const {
    return first_function_ + kFunctionFacts * function.id + fact;
  }
  Fact IsMemberRead(const ast::Type& type, size_t index);
  Fact IsWholeRead(const ast::Type& type);

  void AddBody(const ast::Block* block, const Surroundings& around);
  void AddStatement(const ast::Statement& statement, const Surroundings& around);
  void AddLoop(const ast::Loop& loop, Fact needed);
  void AddDeclaration(const ast::Variable& variable, Fact needed);
  void AddEffects(const ast::Expression& expression, Fact needed);
  void AddWrite(const ast::Expression* place, Fact happens, Fact needed);
  void NeedIf(Fact condition, Fact needed);

  void Read(const ast::Expression* expression, Fact needed);
  void ReadArguments(const ast::Call& call, Fact needed);
  void ReadOperand(const ast::Expression* const& operand, Fact holder, Fact wanted);

  Implications facts_;
  Fact first_variable_;
  Fact first_function_;
  Map<const void*, Fact> type_facts_;  // By structure, and by member.
  Map<const void*, Fact> statement_facts_;
  Vector<const ast::Statement*> compounds_;
  Vector<Operand> operands_;
  const ast::Function* function_ = nullptr;  // The one that is being walked.
};

}  // namespace umber::pipeline

#endif  // UMBER_SRC_PIPELINE_LIVENESS_H_

// SPDX-License-Identifier: Apache-2.0
//
// The first phase of uniformity analysis: walks a function and builds its graph.
//
// The node of an expression leaves out the control flow that it is evaluated in, which is joined to
// it only where it is stored, returned or required.
#ifndef UMBER_SRC_RESOLVER_UNIFORMITY_ANALYSIS_H_
#define UMBER_SRC_RESOLVER_UNIFORMITY_ANALYSIS_H_

#include <cstdint>

#include "src/ast/module.h"
#include "src/base/arena.h"
#include "src/base/diagnostics.h"
#include "src/base/step_limit.h"
#include "src/base/vector.h"
#include "src/resolver/uniformity/graph.h"
#include "src/resolver/uniformity/loops.h"
#include "src/resolver/uniformity/tags.h"

namespace umber::resolver::uniformity {

// The severities in force.
struct Filters {
  ast::SeverityControl derivative = ast::SeverityControl::kError;
  ast::SeverityControl subgroup = ast::SeverityControl::kError;
  ast::SeverityControl matrix = ast::SeverityControl::kError;

  void Apply(const ast::DiagnosticControl& control) {
    if (control.rule == ast::TriggeringRule::kDerivativeUniformity) derivative = control.severity;
    if (control.rule == ast::TriggeringRule::kSubgroupUniformity) subgroup = control.severity;
    if (control.rule == ast::TriggeringRule::kSubgroupMatrixUniformity) matrix = control.severity;
  }
  void Apply(ast::Attributes attributes) {
    for (const ast::Attribute& attribute : attributes) {
      if (attribute.control != nullptr) Apply(*attribute.control);
    }
  }
};

class Analysis {
 public:
  Analysis(const ast::Module& module, Arena& arena, Diagnostics& diagnostics);

  // Its callees have been analyzed.
  void Analyze(const ast::Function& function);

 private:
  // The node that a variable has at the top of a loop.
  struct Header {
    uint32_t local;
    NodeId node;
  };

  NodeId InFlow(NodeId node) { return graph_.Join(flow_, node); }

  // statements.cc
  void DeclareParameters();
  void Leave();
  void WalkBlock(const ast::Block& block);
  void Walk(const ast::Statement& statement);
  void WalkReturn(const ast::Return& statement);
  void BranchOn(const ast::Expression* condition);
  void WalkDeclaration(const ast::Variable& variable);
  void WalkAssignment(const ast::Assign& assign);
  void Store(const View& view, NodeId value);
  void WalkIf(const ast::IfElse& statement);
  void WalkSwitch(const ast::Switch& statement);
  void WalkLoop(const ast::Loop& loop);
  void BreakIf(const ast::Expression* condition);
  void AddHeaders(const ast::Loop& loop);

  // expressions.cc
  View ViewOf(const ast::Expression* expression);
  View ViewOfPart(const ast::Expression& expression);
  NodeId ContentsOf(const View& view);
  NodeId NodeOfLoad(const ast::Expression* reference);
  NodeId NodeOf(const ast::Expression* expression);
  NodeId NodeOfAddress(const ast::Expression* place);
  NodeId NodeOfBoth(const ast::Expression* first, const ast::Expression* second);
  NodeId NodeOfShortCircuit(const ast::Binary& binary);
  NodeId NodeOfBuiltinCall(const ast::Call& call);
  NodeId RequireForMatrices(const ast::Call& call, NodeId arguments);
  void RequireForBuiltin(const ast::Call& call, NodeId last_argument);
  NodeId NodeOfCall(const ast::Call& call);
  NodeId ApplyTags(const ast::Call& call, List<NodeId> nodes, List<View> views);

  Arena& arena_;
  Diagnostics& diagnostics_;
  const Scope subgroup_scope_;
  Filters module_filters_;
  const Tags** tags_;  // By `Declaration::id`.
  StepLimit steps_;

  const ast::Function* function_ = nullptr;
  Graph graph_;
  Values values_;
  Vector<View> views_;  // By local: what its name shows, if it is a variable or a pointer.
  LoopWrites loop_writes_;
  Vector<Requirement> requirements_;
  Vector<NodeId> pointees_;  // By parameter, on return.
  NodeId result_ = kUniform;

  NodeId flow_ = kUniform;
  Filters filters_;
  uint32_t declared_ = 0;        // Locals so far.
  bool may_be_skipped_ = false;  // On the right of `&&` or `||`.

  // Scratch stacks.
  Vector<NodeId> nodes_;
  Vector<View> argument_views_;
  Vector<Header> headers_;
};

}  // namespace umber::resolver::uniformity

#endif  // UMBER_SRC_RESOLVER_UNIFORMITY_ANALYSIS_H_

// SPDX-License-Identifier: Apache-2.0
//
// The second phase of the analysis of a function: searches its graph.
#include "src/resolver/uniformity/tags.h"

#include <cstddef>
#include <string_view>

#include "src/builtin/builtin.h"

namespace umber::resolver::uniformity {
namespace {

using ast::SeverityControl;

// Of the path from a source, and of the calls down to the builtin function.
constexpr uint32_t kLongestChain = 24;

std::string_view CalleeName(const ast::Call& call) {
  return call.op == ast::Op::kCall ? ast::CalleeOf(call).name : builtin::NameOf(call.op);
}

// The name at the root of a reference or pointer.
std::string_view RootName(const ast::Expression* expression) {
  while (ast::VariableOf(expression) == nullptr) {
    const ast::Expression* first = nullptr;
    ast::ForEachChild(*expression, [&](const ast::Expression* child) {
      if (first == nullptr) first = child;
    });
    expression = first;
  }
  return ast::VariableOf(expression)->name;
}

void NoteCause(const Node& node, Report report) {
  if (node.cause == Cause::kDeclaration || node.cause == Cause::kStageInput) {
    const auto& variable = *static_cast<const ast::Variable*>(node.subject);
    report.Note(variable.span,
                node.cause == Cause::kStageInput ? "the input '{}' may differ between invocations"
                                                 : "so '{}' may be non-uniform",
                variable.name);
    return;
  }
  const auto* expression = static_cast<const ast::Expression*>(node.subject);
  const Span span = expression->span;
  if (node.cause == Cause::kCondition) {
    report.Note(span, "so control flow that depends on this may be non-uniform");
  } else if (node.cause == Cause::kAssignment) {
    report.Note(span, "so '{}' may be non-uniform after this assignment", RootName(expression));
  } else if (node.cause == Cause::kLoad) {
    report.Note(span,
                "'{}' is writable memory, so what is read from it may differ between invocations",
                RootName(expression));
  } else if (node.cause == Cause::kResult) {
    report.Note(span, "the result of '{}' may differ between invocations",
                CalleeName(expression->As<ast::Call>()));
  } else {
    report.Note(span, "the call may write a non-uniform value to '{}'", RootName(expression));
  }
}

[[gnu::cold]] void ReportFailure(const Requirement& requirement, NodeId source, const Graph& graph,
                                 Diagnostics& diagnostics) {
  const Requirement& last = requirement.inner != nullptr ? *requirement.innermost : requirement;
  const ast::Op op = last.call->op;
  const bool on_matrices = op == ast::Op::kConstruct || builtin::Has(op, builtin::kMatrix);
  const std::string_view name = op == ast::Op::kConstruct ? "subgroup_matrix" : builtin::NameOf(op);
  const char* code = on_matrices                              ? "subgroup-matrix-uniformity"
                     : builtin::Has(op, builtin::kDerivative) ? "derivative-uniformity"
                     : builtin::Has(op, builtin::kSubgroup)   ? "subgroup-uniformity"
                                                              : "barrier-uniformity";
  const Severity severity = requirement.severity == SeverityControl::kError     ? Severity::kError
                            : requirement.severity == SeverityControl::kWarning ? Severity::kWarning
                                                                                : Severity::kInfo;
  Report report = diagnostics.Add(
      severity, last.argument != nullptr ? last.argument->span : last.call->span, code,
      on_matrices                ? "'{}' needs uniform control flow and uniform arguments"
      : last.argument != nullptr ? "this argument of '{}' must be uniform"
                                 : "'{}' must only be called in uniform control flow",
      name);
  if (diagnostics.full()) return;

  uint32_t notes = 0;
  for (NodeId id = source; id != kUniform; id = graph[id].reached_from) {
    const Node& node = graph[id];
    if (node.subject == nullptr) continue;
    if (++notes <= kLongestChain || node.reached_from == kUniform) NoteCause(node, report);
  }
  notes = 0;
  for (const Requirement* link = &requirement; link->inner != nullptr && ++notes <= kLongestChain;
       link = link->inner) {
    report.Note(link->argument != nullptr ? link->argument->span : link->call->span,
                link->argument != nullptr
                    ? "this argument of '{}' must be uniform, for the sake of '{}'"
                    : "this call of '{}' must be in uniform control flow, for the sake of '{}'",
                CalleeName(*link->call), name);
  }
  if (op == ast::Op::kTextureSample || op == ast::Op::kTextureSampleBias) {
    report.Note(kNowhere,
                "sample before the branch, or call 'textureSampleLevel' or 'textureSampleGrad', "
                "which work anywhere");
  } else if (op == ast::Op::kTextureSampleCompare) {
    report.Note(
        kNowhere,
        "sample before the branch, or call 'textureSampleCompareLevel', which works anywhere");
  } else if (builtin::Has(op, builtin::kDerivative)) {
    report.Note(kNowhere, "take the derivative before the branch");
  } else if (builtin::Has(op, builtin::kBarrier) && last.argument == nullptr) {
    report.Note(kNowhere,
                "move it out of the branch, or read the condition with 'workgroupUniformLoad'");
  }
}

class TagFinder {
 public:
  TagFinder(const ast::Function& function, Graph& graph, Arena& arena, Diagnostics& diagnostics)
      : graph_(graph),
        arena_(arena),
        diagnostics_(diagnostics),
        parameter_node_end_(ValueNodeOf(static_cast<uint32_t>(function.parameters.size()))),
        scratch_(arena) {}

  // A node is visited for the gravest requirement alone, so one cause gives one diagnostic.
  std::span<const Requirement*> Check(List<Requirement> requirements, Scope scope) {
    std::span<const Requirement*> passed_on;
    graph_.ForgetVisits();
    for (const SeverityControl severity :
         {SeverityControl::kError, SeverityControl::kWarning, SeverityControl::kInfo}) {
      for (const Requirement& requirement : requirements) {
        if (requirement.scope != scope || requirement.severity != severity) continue;
        if (passed_on.empty()) passed_on = arena_.NewArray<const Requirement*>(parameter_node_end_);
        CheckOne(requirement, passed_on);
      }
    }
    return passed_on;
  }

  Outcome OutcomeOf(NodeId root) {
    Outcome outcome;
    graph_.ForgetVisits();
    for (const NodeId id : graph_.Visit(root)) {
      outcome.source_in |= graph_[id].source_in;
      if (id < parameter_node_end_) scratch_.Push(id);
    }
    outcome.parameter_nodes = scratch_.Take(0);
    return outcome;
  }

 private:
  void CheckOne(const Requirement& requirement, std::span<const Requirement*> passed_on) {
    const List<NodeId> reached = graph_.Visit(requirement.node);
    for (const NodeId id : reached) {
      if ((graph_[id].source_in >> requirement.scope & 1) != 0) {
        return ReportFailure(requirement, id, graph_, diagnostics_);
      }
    }
    const Requirement* kept = nullptr;
    const auto pass_on = [&](NodeId id) {
      if (kept == nullptr) kept = arena_.New<Requirement>(requirement);
      passed_on[id] = kept;
    };
    if (passed_on[kUniform] == nullptr) pass_on(kUniform);
    for (const NodeId id : reached) {
      if (id < parameter_node_end_) pass_on(id);
    }
  }

  Graph& graph_;
  Arena& arena_;
  Diagnostics& diagnostics_;
  NodeId parameter_node_end_;
  Vector<NodeId> scratch_;
};

}  // namespace

Tags FindTags(const ast::Function& function, Graph& graph, List<Requirement> requirements,
              NodeId result, List<NodeId> pointees, Arena& arena, Diagnostics& diagnostics) {
  TagFinder finder(function, graph, arena, diagnostics);
  Tags tags;
  for (const Scope scope : {kWorkgroup, kSubgroup})
    tags.requirements[scope] = finder.Check(requirements, scope);
  if (function.stage != Stage::kNone) return tags;

  tags.result = finder.OutcomeOf(result);
  tags.pointees = arena.NewArray<const Outcome*>(pointees.size());
  NodeId previous = kUniform;
  for (size_t i = 0; i < pointees.size(); ++i) {
    const NodeId root = graph.SkipSteps(pointees[i]);
    tags.pointees[i] = i != 0 && root == previous ? tags.pointees[i - 1]
                                                  : arena.New<Outcome>(finder.OutcomeOf(root));
    previous = root;
  }
  return tags;
}

}  // namespace umber::resolver::uniformity

// SPDX-License-Identifier: Apache-2.0
//
// The nodes of expressions, and what their calls require.

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "src/base/inlining.h"
#include "src/builtin/builtin.h"
#include "src/resolver/uniformity/analysis.h"

namespace umber::resolver::uniformity {
namespace {

using ast::ExpressionKind;
using ast::Op;
using ast::SeverityControl;

// The scopes in which a builtin function's result may be non-uniform whatever its arguments.
uint8_t VaryingScopesOfResult(const ast::Call& call) {
  switch (call.op) {
    case Op::kSubgroupAdd:
    case Op::kSubgroupAll:
    case Op::kSubgroupAnd:
    case Op::kSubgroupAny:
    case Op::kSubgroupBallot:
    case Op::kSubgroupBroadcast:
    case Op::kSubgroupBroadcastFirst:
    case Op::kSubgroupMax:
    case Op::kSubgroupMin:
    case Op::kSubgroupMul:
    case Op::kSubgroupOr:
    case Op::kSubgroupXor: return 1 << kWorkgroup;
    case Op::kTextureLoad:
      return call.arguments[0]->type->access == ast::Access::kReadWrite ? kAllScopes : 0;
    default: break;
  }
  constexpr uint16_t kVarying =
      builtin::kDerivative | builtin::kSubgroup | builtin::kAtomic | builtin::kRayQuery;
  return (builtin::FlagsOf(call.op) & kVarying) != 0 ? kAllScopes : 0;
}

bool IsOnSubgroupMatrices(const ast::Call& call) {
  return call.op == Op::kConstruct ? call.type->Is(ast::TypeKind::kSubgroupMatrix)
                                   : builtin::Has(call.op, builtin::kMatrix);
}

}  // namespace

// This and `NodeOf` only dispatch, and so need no frame for a name, which most nodes are.
View Analysis::ViewOf(const ast::Expression* expression) {
  while (const auto* unary = expression->If<ast::Unary>()) expression = unary->operand;
  const auto* name = expression->If<ast::Identifier>();
  if (name == nullptr) return ViewOfPart(*expression);
  return name->declaration->module_scope ? View() : views_[name->declaration->id];
}

UMBER_NOINLINE View Analysis::ViewOfPart(const ast::Expression& expression) {
  View view;
  if (const auto* member = expression.If<ast::Member>()) {
    view = ViewOf(member->object);
    // A swizzle that is assigned to repeats no component, so one of full width covers them all.
    if (member->op == Op::kSwizzle && member->swizzle.count == member->object->type->rows)
      return view;
  } else if (const auto* index = expression.If<ast::Index>()) {
    view = ViewOf(index->object);
    view.address = graph_.Join(view.address, NodeOf(index->index));
  } else {
    view.address = NodeOfBuiltinCall(expression.As<ast::Call>());
  }
  view.partial = true;
  return view;
}

// What is read through a view of a local. A pointer parameter's pointee covers its address.
NodeId Analysis::ContentsOf(const View& view) {
  return view.partial ? graph_.Join(view.address, values_[view.local]) : values_[view.local];
}

UMBER_NOINLINE NodeId Analysis::NodeOfLoad(const ast::Expression* reference) {
  const View view = ViewOf(reference);
  if (view.local != kNotLocal) return ContentsOf(view);
  return ast::CanWrite(reference->access) ? graph_.Source(Cause::kLoad, reference) : view.address;
}

UMBER_NOINLINE NodeId Analysis::NodeOf(const ast::Expression* expression) {
  if (expression->stage != ast::EvaluationStage::kRuntime) return kUniform;
  switch (expression->kind) {
    case ExpressionKind::kIdentifier: {
      const ast::Declaration& declaration = *expression->As<ast::Identifier>().declaration;
      if (declaration.module_scope) return kUniform;
      return expression->type->Is(ast::TypeKind::kPointer) ? views_[declaration.id].address
                                                           : values_[declaration.id];
    }
    case ExpressionKind::kUnary: {
      const ast::Expression* operand = expression->As<ast::Unary>().operand;
      if (expression->op == Op::kLoad) return NodeOfLoad(operand);
      return expression->op == Op::kAddressOf ? NodeOfAddress(operand) : NodeOf(operand);
    }
    case ExpressionKind::kBinary: {
      const auto& binary = expression->As<ast::Binary>();
      if (binary.op == Op::kLogicalAnd || binary.op == Op::kLogicalOr)
        return NodeOfShortCircuit(binary);
      return NodeOfBoth(binary.left, binary.right);
    }
    case ExpressionKind::kIndex:
      return NodeOfBoth(expression->As<ast::Index>().object, expression->As<ast::Index>().index);
    case ExpressionKind::kMember: return NodeOf(expression->As<ast::Member>().object);
    case ExpressionKind::kCall:
      return expression->op == Op::kCall ? NodeOfCall(expression->As<ast::Call>())
                                         : NodeOfBuiltinCall(expression->As<ast::Call>());
    default: return kUniform;
  }
}

UMBER_NOINLINE NodeId Analysis::NodeOfAddress(const ast::Expression* place) {
  return ViewOf(place).address;
}

UMBER_NOINLINE NodeId Analysis::NodeOfBoth(const ast::Expression* first,
                                           const ast::Expression* second) {
  const NodeId node = NodeOf(first);
  return graph_.Join(node, NodeOf(second));
}

UMBER_NOINLINE NodeId Analysis::NodeOfShortCircuit(const ast::Binary& binary) {
  const NodeId outer_flow = flow_;
  const NodeId left = NodeOf(binary.left);
  flow_ = InFlow(graph_.Step(Cause::kCondition, binary.left, left));
  const bool outer_skipped = std::exchange(may_be_skipped_, true);
  const NodeId right = NodeOf(binary.right);
  may_be_skipped_ = outer_skipped;
  flow_ = outer_flow;
  return graph_.Join(left, right);
}

// Or of a value constructor.
UMBER_NOINLINE NodeId Analysis::NodeOfBuiltinCall(const ast::Call& call) {
  NodeId result = kUniform;
  NodeId last = kUniform;
  for (const ast::Expression* argument : call.arguments) {
    last = NodeOf(argument);
    result = graph_.Join(result, last);
  }
  if (call.effects == 0) return result;
  if (IsOnSubgroupMatrices(call)) return RequireForMatrices(call, result);
  RequireForBuiltin(call, last);
  const uint8_t scopes = VaryingScopesOfResult(call);
  return scopes != 0 ? graph_.Add({.inputs = {result, kUniform},
                                   .cause = Cause::kResult,
                                   .source_in = scopes,
                                   .subject = &call})
                     : result;
}

// The whole subgroup must make the call, with the same arguments.
NodeId Analysis::RequireForMatrices(const ast::Call& call, NodeId arguments) {
  if (filters_.matrix != SeverityControl::kOff) {
    requirements_.Push({graph_.Join(flow_, arguments), subgroup_scope_, filters_.matrix, &call,
                        nullptr, nullptr, nullptr});
  }
  return arguments;
}

void Analysis::RequireForBuiltin(const ast::Call& call, NodeId last_argument) {
  const uint16_t flags = builtin::FlagsOf(call.op);
  SeverityControl severity = SeverityControl::kOff;
  if ((flags & builtin::kBarrier) != 0) severity = SeverityControl::kError;
  if ((flags & builtin::kDerivative) != 0) severity = filters_.derivative;
  if ((flags & builtin::kSubgroup) != 0) severity = filters_.subgroup;
  if (severity == SeverityControl::kOff) return;
  const Scope scope = (flags & builtin::kSubgroup) != 0 ? subgroup_scope_ : kWorkgroup;
  requirements_.Push({flow_, scope, severity, &call, nullptr, nullptr, nullptr});
  if (call.op == Op::kWorkgroupUniformLoad || call.op == Op::kSubgroupShuffleUp ||
      call.op == Op::kSubgroupShuffleDown || call.op == Op::kSubgroupShuffleXor) {
    requirements_.Push(
        {last_argument, scope, severity, &call, call.arguments.back(), nullptr, nullptr});
  }
}

UMBER_NOINLINE NodeId Analysis::NodeOfCall(const ast::Call& call) {
  // What stands here for each of the callee's parameter nodes.
  const size_t base = nodes_.size();
  const size_t first_view = argument_views_.size();
  nodes_.Push(flow_);
  for (const ast::Expression* argument : call.arguments) {
    const View view =
        IsFunctionPointer(argument->type) ? ViewOf(argument) : View{.address = NodeOf(argument)};
    argument_views_.Push(view);
    nodes_.Push(view.address);
    nodes_.Push(kUniform);
  }
  const List<View> views = argument_views_.list().subspan(first_view);
  // The callee reads through a pointer only after every argument has been evaluated.
  for (uint32_t i = 0; i < views.size(); ++i) {
    if (views[i].local != kNotLocal) nodes_[base + PointeeNodeOf(i)] = ContentsOf(views[i]);
  }
  const NodeId result = ApplyTags(call, nodes_.list().subspan(base), views);
  nodes_.Truncate(base);
  argument_views_.Truncate(first_view);
  return result;
}

UMBER_NOINLINE NodeId Analysis::ApplyTags(const ast::Call& call, List<NodeId> nodes,
                                          List<View> views) {
  const Tags& tags = *tags_[ast::CalleeOf(call).id];
  for (const std::span<const Requirement*> by_node : tags.requirements) {
    for (size_t id = 0; id < by_node.size(); ++id) {
      const Requirement* inner = by_node[id];
      if (inner == nullptr) continue;
      requirements_.Push({nodes[id], inner->scope, inner->severity, &call,
                          id == kUniform ? nullptr : call.arguments[(id - 1) / 2], inner,
                          inner->inner != nullptr ? inner->innermost : inner});
    }
  }

  const auto inputs_of = [&](const Outcome& outcome) {
    steps_.SpendOnItems(outcome.parameter_nodes.size());
    NodeId node = kUniform;
    for (const NodeId id : outcome.parameter_nodes) node = graph_.Join(node, nodes[id]);
    return node;
  };
  const auto with_sources = [&](NodeId node, const Outcome& outcome, Cause cause,
                                const ast::Expression* subject) {
    if (outcome.source_in == 0) return node;
    return graph_.Add({.inputs = {node, kUniform},
                       .cause = cause,
                       .source_in = outcome.source_in,
                       .subject = subject});
  };
  const Outcome* shared = nullptr;
  NodeId inputs = kUniform;
  for (size_t i = 0; i < tags.pointees.size(); ++i) {
    if (views[i].local == kNotLocal) continue;
    const Outcome* outcome = tags.pointees[i];
    if (std::exchange(shared, outcome) != outcome) inputs = InFlow(inputs_of(*outcome));
    Store(views[i], with_sources(inputs, *outcome, Cause::kPointee, call.arguments[i]));
  }
  return with_sources(inputs_of(tags.result), tags.result, Cause::kResult, &call);
}

}  // namespace umber::resolver::uniformity

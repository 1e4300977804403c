// SPDX-License-Identifier: Apache-2.0
//
// The first phase of uniformity analysis: walks a function and builds its graph.
//
// The node of an expression leaves out the control flow that it is evaluated in, which is joined to
// it only where it is stored, returned or required.
#include "src/resolver/uniformity/uniformity.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "src/base/inlining.h"
#include "src/base/vector.h"
#include "src/builtin/builtin.h"
#include "src/resolver/uniformity/graph.h"
#include "src/resolver/uniformity/loops.h"
#include "src/resolver/uniformity/tags.h"

namespace umber::resolver {
namespace uniformity {
namespace {

using ast::ExpressionKind;
using ast::Op;
using ast::SeverityControl;
using ast::StatementKind;

// The severities in force.
struct Filters {
  SeverityControl derivative = SeverityControl::kError;
  SeverityControl subgroup = SeverityControl::kError;
  SeverityControl matrix = SeverityControl::kError;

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

// The scopes in which a stage input may be non-uniform.
uint8_t VaryingScopes(const ast::Type* type, const ast::Io* io, Stage stage) {
  if (type->Is(ast::TypeKind::kStruct)) {
    uint8_t scopes = 0;
    for (const ast::StructMember& member : type->AsStruct().members) {
      scopes |= VaryingScopes(member.type, member.io, stage);
    }
    return scopes;
  }
  switch (io->builtin) {
    case ast::BuiltinValue::kWorkgroupId:
    case ast::BuiltinValue::kNumWorkgroups:
    case ast::BuiltinValue::kNumSubgroups: return 0;
    case ast::BuiltinValue::kSubgroupSize: return stage == Stage::kCompute ? 0 : kAllScopes;
    case ast::BuiltinValue::kSubgroupId: return 1 << kWorkgroup;
    default: return kAllScopes;
  }
}

// The scopes in which a builtin function's result may be non-uniform whatever its arguments.
uint8_t VaryingScopes(const ast::Call& call) {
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

class Analysis {
 public:
  Analysis(const ast::Module& module, Arena& arena, Diagnostics& diagnostics)
      : arena_(arena),
        diagnostics_(diagnostics),
        subgroup_scope_(module.allowed.Has(Extension::kSubgroupUniformity) ? kSubgroup
                                                                           : kWorkgroup),
        tags_(arena.Uninitialized<const Tags*>(module.declarations.size())),
        steps_(arena, diagnostics),
        graph_(steps_, arena),
        values_(graph_, steps_, arena),
        views_(arena),
        loop_writes_(views_, arena),
        requirements_(arena),
        pointees_(arena),
        nodes_(arena),
        argument_views_(arena),
        headers_(arena) {
    // naga lets these pass. What they risk is a wrong value, and never a hang or a stray access.
    if (module.dialect == Dialect::kWgpu)
      module_filters_.derivative = module_filters_.subgroup = SeverityControl::kWarning;
    for (const ast::DiagnosticControl& control : module.diagnostic_controls)
      module_filters_.Apply(control);
  }

  // Its callees have been analyzed.
  void Analyze(const ast::Function& function) {
    function_ = &function;
    graph_.Reset();
    values_.Reset(function.local_count);
    views_.Clear();
    views_.GrowTo(function.local_count);
    requirements_.Clear();
    pointees_.Clear();
    flow_ = result_ = kUniform;
    filters_ = module_filters_;
    filters_.Apply(function.attributes);
    loop_writes_.BeginFunction(std::ranges::any_of(
        function.summary.calls,
        [this](const ast::CallSite& call) { return !tags_[call.callee->id]->pointees.empty(); }));
    DeclareParameters();
    WalkBlock(*function.body);
    if (function.body->Has(ast::kNext)) Leave();
    tags_[function.id] = arena_.New<Tags>(FindTags(function, graph_, requirements_.list(), result_,
                                                   pointees_.list(), arena_, diagnostics_));
  }

 private:
  // The node that a variable has at the top of a loop.
  struct Header {
    uint32_t local;
    NodeId node;
  };

  void DeclareParameters() {
    declared_ = static_cast<uint32_t>(function_->parameters.size());
    for (uint32_t i = 0; i < 2 * declared_; ++i) graph_.Add({.cause = Cause::kParameter});
    for (const ast::Variable* parameter : function_->parameters) {
      const uint32_t id = parameter->id;
      if (function_->stage != Stage::kNone) {
        const uint8_t scopes = VaryingScopes(parameter->type, parameter->io, function_->stage);
        if (scopes != 0) values_.Define(id, graph_.Source(Cause::kStageInput, parameter, scopes));
      } else if (IsFunctionPointer(parameter->type)) {
        views_[id] = {id, ValueNodeOf(id)};
        values_.Define(id, PointeeNodeOf(id));
        pointees_.GrowTo(declared_ - 1);
      } else {
        views_[id].address = ValueNodeOf(id);
        values_.Define(id, ValueNodeOf(id));
      }
    }
  }

  void Leave() {
    steps_.Spend(pointees_.size());
    for (uint32_t id = 0; id < pointees_.size(); ++id) {
      if (views_[id].local == id) pointees_[id] = graph_.Join(pointees_[id], values_[id]);
    }
  }

  UMBER_NOINLINE void WalkBlock(const ast::Block& block) {
    const Filters outer = filters_;
    filters_.Apply(block.attributes);
    for (const ast::Statement* statement : block.statements) {
      Walk(*statement);
      if (!statement->Has(ast::kNext)) break;
    }
    filters_ = outer;
  }

  void Walk(const ast::Statement& statement) {
    switch (statement.kind) {
      case StatementKind::kBlock: return WalkBlock(statement.As<ast::Block>());
      case StatementKind::kDeclare: return WalkDeclaration(*statement.As<ast::Declare>().variable);
      case StatementKind::kAssign: return WalkAssignment(statement.As<ast::Assign>());
      case StatementKind::kEvaluate: NodeOf(statement.As<ast::Evaluate>().call); return;
      case StatementKind::kIf: return WalkIf(statement.As<ast::IfElse>());
      case StatementKind::kSwitch: return WalkSwitch(statement.As<ast::Switch>());
      case StatementKind::kLoop: return WalkLoop(statement.As<ast::Loop>());
      case StatementKind::kBreak: return values_.Arrive(Values::kAfterBreak);
      case StatementKind::kContinue: return values_.Arrive(Values::kAfterContinue);
      case StatementKind::kReturn: return WalkReturn(statement.As<ast::Return>());
      case StatementKind::kDiscard:
      case StatementKind::kConstAssert:
      case StatementKind::kOutput: return;
    }
  }

  UMBER_NOINLINE void WalkReturn(const ast::Return& statement) {
    if (statement.value != nullptr) result_ = graph_.Join(result_, InFlow(NodeOf(statement.value)));
    Leave();
  }

  NodeId InFlow(NodeId node) { return graph_.Join(flow_, node); }

  // Makes the control flow depend on `condition`.
  void BranchOn(const ast::Expression* condition) {
    flow_ = InFlow(graph_.Step(Cause::kCondition, condition, NodeOf(condition)));
  }

  UMBER_NOINLINE void WalkDeclaration(const ast::Variable& variable) {
    declared_ = variable.id + 1;
    if (variable.type->Is(ast::TypeKind::kPointer)) {
      views_[variable.id] = ViewOf(variable.initializer);
      return;
    }
    const NodeId value = variable.initializer != nullptr ? NodeOf(variable.initializer) : kUniform;
    values_.Define(variable.id, graph_.Step(Cause::kDeclaration, &variable, value));
    if (variable.kind == ast::DeclarationKind::kVar) views_[variable.id].local = variable.id;
  }

  UMBER_NOINLINE void WalkAssignment(const ast::Assign& assign) {
    const View view = assign.target != nullptr ? ViewOf(assign.target) : View();
    const bool reads = view.local != kNotLocal && assign.op != Op::kStore;
    NodeId value = reads ? values_[view.local] : kUniform;
    if (assign.value != nullptr) value = graph_.Join(value, NodeOf(assign.value));
    if (view.local == kNotLocal) return;
    Store(view, graph_.Step(Cause::kAssignment, assign.target, InFlow(value)));
  }

  void Store(const View& view, NodeId value) {
    if (view.partial) value = graph_.Join(value, view.address);
    if (view.partial || may_be_skipped_) value = graph_.Join(values_[view.local], value);
    values_.Set(view.local, value);
  }

  UMBER_NOINLINE void WalkIf(const ast::IfElse& statement) {
    const Filters outer_filters = filters_;
    const NodeId outer_flow = flow_;
    filters_.Apply(statement.attributes);
    BranchOn(statement.condition);
    const NodeId branch_flow = flow_;
    Values::Merge merge;
    values_.Open(merge, Values::kAfterIf, declared_);

    WalkBlock(*statement.body);
    if (statement.body->Has(ast::kNext)) values_.Arrive(Values::kAfterIf);
    values_.Restore(merge.log_begin, merge.outer_locals);
    const NodeId body_flow = std::exchange(flow_, branch_flow);
    if (statement.otherwise != nullptr) Walk(*statement.otherwise);
    if (statement.otherwise == nullptr || statement.otherwise->Has(ast::kNext))
      values_.Arrive(Values::kAfterIf);

    values_.Close(merge);
    flow_ = statement.behaviors == ast::kNext ? outer_flow : InFlow(body_flow);
    filters_ = outer_filters;
  }

  UMBER_NOINLINE void WalkSwitch(const ast::Switch& statement) {
    const Filters outer_filters = filters_;
    const NodeId outer_flow = flow_;
    filters_.Apply(statement.attributes);
    BranchOn(statement.selector);
    filters_.Apply(statement.body_attributes);
    const NodeId branch_flow = flow_;
    NodeId end_flow = kUniform;
    Values::Merge merge;
    values_.Open(merge, Values::kAfterBreak, declared_);
    for (const ast::Clause& clause : statement.clauses) {
      const uint32_t mark = values_.mark();
      flow_ = branch_flow;
      WalkBlock(*clause.body);
      if (clause.body->Has(ast::kNext)) values_.Arrive(Values::kAfterBreak);
      values_.Restore(mark, merge.outer_locals);
      end_flow = InFlow(end_flow);
    }
    values_.Close(merge);
    flow_ = statement.behaviors == ast::kNext ? outer_flow : end_flow;
    filters_ = outer_filters;
  }

  UMBER_NOINLINE void WalkLoop(const ast::Loop& loop) {
    const Filters outer_filters = filters_;
    filters_.Apply(loop.attributes);
    if (loop.initializer != nullptr) Walk(*loop.initializer);
    const NodeId outer_flow = flow_;
    const bool repeats = loop.body->Has(ast::kNext) || loop.body->Has(ast::kContinues);
    const size_t first_header = headers_.size();
    if (repeats) AddHeaders(loop);
    const NodeId top_flow = flow_;

    Values::Merge exit;
    values_.Open(exit, Values::kAfterBreak, declared_);
    if (loop.condition != nullptr) BreakIf(loop.condition);
    Values::Merge continuing;
    values_.Open(continuing, Values::kAfterContinue, kNotLocal);
    WalkBlock(*loop.body);
    if (loop.body->Has(ast::kNext)) values_.Arrive(Values::kAfterContinue);
    values_.Close(continuing);
    if (repeats) {
      if (loop.form == ast::LoopForm::kLoop) filters_.Apply(loop.body->attributes);
      if (loop.continuing != nullptr) {
        WalkBlock(*loop.continuing);
        filters_.Apply(loop.continuing->attributes);
      }
      if (loop.break_if != nullptr) BreakIf(loop.break_if);
      graph_[top_flow].inputs[1] = flow_;
      for (const Header& header : headers_.list().subspan(first_header)) {
        graph_[header.node].inputs[1] = values_[header.local];
      }
      headers_.Truncate(first_header);
    }
    values_.Close(exit);
    if (!loop.body->Has(ast::kReturns)) flow_ = outer_flow;
    filters_ = outer_filters;
  }

  void BreakIf(const ast::Expression* condition) {
    BranchOn(condition);
    values_.Arrive(Values::kAfterBreak);
  }

  // Gives a header to the control flow, and to each outer variable that the loop may change.
  void AddHeaders(const ast::Loop& loop) {
    flow_ = graph_.Add({.inputs = {flow_, kUniform}});
    const List<uint32_t> written = loop_writes_.Of(loop);
    steps_.SpendOnItems(written.size());
    for (const uint32_t local : written) {
      // Only this loop's headers are newer than its control flow.
      if (local >= declared_ || values_[local] > flow_) continue;
      const NodeId header = graph_.Add({.inputs = {values_[local], kUniform}});
      values_.Set(local, header);
      headers_.Push({local, header});
    }
  }

  // This and `NodeOf` only dispatch, and so need no frame for a name, which most nodes are.
  View ViewOf(const ast::Expression* expression) {
    while (const auto* unary = expression->If<ast::Unary>()) expression = unary->operand;
    const auto* name = expression->If<ast::Identifier>();
    if (name == nullptr) return ViewOfPart(*expression);
    return name->declaration->module_scope ? View() : views_[name->declaration->id];
  }

  UMBER_NOINLINE View ViewOfPart(const ast::Expression& expression) {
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
  NodeId ContentsOf(const View& view) {
    return view.partial ? graph_.Join(view.address, values_[view.local]) : values_[view.local];
  }

  UMBER_NOINLINE NodeId NodeOfLoad(const ast::Expression* reference) {
    const View view = ViewOf(reference);
    if (view.local != kNotLocal) return ContentsOf(view);
    return ast::CanWrite(reference->access) ? graph_.Source(Cause::kLoad, reference) : view.address;
  }

  UMBER_NOINLINE NodeId NodeOf(const ast::Expression* expression) {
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

  UMBER_NOINLINE NodeId NodeOfAddress(const ast::Expression* place) {
    return ViewOf(place).address;
  }

  UMBER_NOINLINE NodeId NodeOfBoth(const ast::Expression* first, const ast::Expression* second) {
    const NodeId node = NodeOf(first);
    return graph_.Join(node, NodeOf(second));
  }

  UMBER_NOINLINE NodeId NodeOfShortCircuit(const ast::Binary& binary) {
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
  UMBER_NOINLINE NodeId NodeOfBuiltinCall(const ast::Call& call) {
    NodeId result = kUniform;
    NodeId last = kUniform;
    for (const ast::Expression* argument : call.arguments) {
      last = NodeOf(argument);
      result = graph_.Join(result, last);
    }
    if (call.effects == 0) return result;
    if (IsOnSubgroupMatrices(call)) return RequireForMatrices(call, result);
    RequireForBuiltin(call, last);
    const uint8_t scopes = VaryingScopes(call);
    return scopes != 0 ? graph_.Add({.inputs = {result, kUniform},
                                     .cause = Cause::kResult,
                                     .source_in = scopes,
                                     .subject = &call})
                       : result;
  }

  // The whole subgroup must make the call, with the same arguments.
  NodeId RequireForMatrices(const ast::Call& call, NodeId arguments) {
    if (filters_.matrix != SeverityControl::kOff) {
      requirements_.Push({graph_.Join(flow_, arguments), subgroup_scope_, filters_.matrix, &call,
                          nullptr, nullptr, nullptr});
    }
    return arguments;
  }

  void RequireForBuiltin(const ast::Call& call, NodeId last_argument) {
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

  UMBER_NOINLINE NodeId NodeOfCall(const ast::Call& call) {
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

  UMBER_NOINLINE NodeId ApplyTags(const ast::Call& call, List<NodeId> nodes, List<View> views) {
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

bool IsCollective(const ast::Declaration* declaration) {
  return declaration->kind == ast::DeclarationKind::kFunction &&
         (declaration->As<ast::Function>().summary.effects & ast::kCollective) != 0;
}

}  // namespace
}  // namespace uniformity

// Only functions that reach a collective operation can fail, and only their callees matter to them.
void AnalyzeUniformity(const ast::Module& module, List<const ast::Declaration*> ordered,
                       Arena& arena, Diagnostics& diagnostics) {
  if (std::ranges::none_of(ordered, uniformity::IsCollective)) return;
  const std::span<bool> needed = arena.NewArray<bool>(module.declarations.size());
  for (size_t i = ordered.size(); i-- > 0;) {
    const ast::Declaration* declaration = ordered[i];
    if (!needed[declaration->id] && !uniformity::IsCollective(declaration)) continue;
    needed[declaration->id] = true;
    for (const ast::CallSite& call : declaration->As<ast::Function>().summary.calls)
      needed[call.callee->id] = true;
  }
  uniformity::Analysis analysis(module, arena, diagnostics);
  for (const ast::Declaration* declaration : ordered) {
    if (needed[declaration->id]) analysis.Analyze(declaration->As<ast::Function>());
  }
}

}  // namespace umber::resolver

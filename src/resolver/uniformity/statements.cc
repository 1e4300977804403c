// SPDX-License-Identifier: Apache-2.0
//
// The walk over a function and its statements, which follows the control flow and the variables.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "src/base/inlining.h"
#include "src/resolver/uniformity/analysis.h"

namespace umber::resolver::uniformity {
namespace {

using ast::Op;
using ast::SeverityControl;
using ast::StatementKind;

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

}  // namespace

Analysis::Analysis(const ast::Module& module, Arena& arena, Diagnostics& diagnostics)
    : arena_(arena),
      diagnostics_(diagnostics),
      subgroup_scope_(module.allowed.Has(Extension::kSubgroupUniformity) ? kSubgroup : kWorkgroup),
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

void Analysis::Analyze(const ast::Function& function) {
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

void Analysis::DeclareParameters() {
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

void Analysis::Leave() {
  steps_.Spend(pointees_.size());
  for (uint32_t id = 0; id < pointees_.size(); ++id) {
    if (views_[id].local == id) pointees_[id] = graph_.Join(pointees_[id], values_[id]);
  }
}

UMBER_NOINLINE void Analysis::WalkBlock(const ast::Block& block) {
  const Filters outer = filters_;
  filters_.Apply(block.attributes);
  for (const ast::Statement* statement : block.statements) {
    Walk(*statement);
    if (!statement->Has(ast::kNext)) break;
  }
  filters_ = outer;
}

void Analysis::Walk(const ast::Statement& statement) {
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

UMBER_NOINLINE void Analysis::WalkReturn(const ast::Return& statement) {
  if (statement.value != nullptr) result_ = graph_.Join(result_, InFlow(NodeOf(statement.value)));
  Leave();
}

// Makes the control flow depend on `condition`.
void Analysis::BranchOn(const ast::Expression* condition) {
  flow_ = InFlow(graph_.Step(Cause::kCondition, condition, NodeOf(condition)));
}

UMBER_NOINLINE void Analysis::WalkDeclaration(const ast::Variable& variable) {
  declared_ = variable.id + 1;
  if (variable.type->Is(ast::TypeKind::kPointer)) {
    views_[variable.id] = ViewOf(variable.initializer);
    return;
  }
  const NodeId value = variable.initializer != nullptr ? NodeOf(variable.initializer) : kUniform;
  values_.Define(variable.id, graph_.Step(Cause::kDeclaration, &variable, value));
  if (variable.kind == ast::DeclarationKind::kVar) views_[variable.id].local = variable.id;
}

UMBER_NOINLINE void Analysis::WalkAssignment(const ast::Assign& assign) {
  const View view = assign.target != nullptr ? ViewOf(assign.target) : View();
  const bool reads = view.local != kNotLocal && assign.op != Op::kStore;
  NodeId value = reads ? values_[view.local] : kUniform;
  if (assign.value != nullptr) value = graph_.Join(value, NodeOf(assign.value));
  if (view.local == kNotLocal) return;
  Store(view, graph_.Step(Cause::kAssignment, assign.target, InFlow(value)));
}

void Analysis::Store(const View& view, NodeId value) {
  if (view.partial) value = graph_.Join(value, view.address);
  if (view.partial || may_be_skipped_) value = graph_.Join(values_[view.local], value);
  values_.Set(view.local, value);
}

UMBER_NOINLINE void Analysis::WalkIf(const ast::IfElse& statement) {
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

UMBER_NOINLINE void Analysis::WalkSwitch(const ast::Switch& statement) {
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

UMBER_NOINLINE void Analysis::WalkLoop(const ast::Loop& loop) {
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

void Analysis::BreakIf(const ast::Expression* condition) {
  BranchOn(condition);
  values_.Arrive(Values::kAfterBreak);
}

// Gives a header to the control flow, and to each outer variable that the loop may change.
void Analysis::AddHeaders(const ast::Loop& loop) {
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

}  // namespace umber::resolver::uniformity

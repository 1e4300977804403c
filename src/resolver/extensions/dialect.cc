// SPDX-License-Identifier: Apache-2.0
//
// Code that naga takes and WGSL does not. In wgpu's dialect it gets a warning, and becomes what its
// fix says.

#include <cmath>
#include <limits>

#include "src/base/inlining.h"
#include "src/builtin/builtin.h"
#include "src/resolver/resolver.h"

namespace umber::resolver {
namespace {

using ast::Op;

Severity SeverityIn(const ast::Module& module) {
  return module.dialect == Dialect::kWgpu ? Severity::kWarning : Severity::kError;
}

// `kNone` if no builtin does to an atomic what the assignment would.
Op AtomicBuiltinFor(Op op) {
  switch (op) {
    case Op::kStore: return Op::kAtomicStore;
    case Op::kAdd: return Op::kAtomicAdd;
    case Op::kSubtract: return Op::kAtomicSub;
    case Op::kAnd: return Op::kAtomicAnd;
    case Op::kOr: return Op::kAtomicOr;
    case Op::kXor: return Op::kAtomicXor;
    default: return Op::kNone;
  }
}

}  // namespace

// A call that nobody wrote. `value` may be null.
const ast::Expression* Resolver::CallAtomic(Op op, const Expression* place,
                                            const Expression* value) {
  using enum ast::ExpressionKind;
  const Span span = {place->span.begin, (value != nullptr ? value : place)->span.end};
  const auto* callee =
      arena_.New<ast::Identifier>(Expression{.kind = kIdentifier, .span = {span.begin, span.begin}},
                                  nullptr, Mutable(symbols_).Intern(builtin::NameOf(op)).symbol);
  const Expression* operands[] = {
      ApplyAddressOf(*arena_.New<ast::Unary>(
          Expression{.kind = kUnary, .op = Op::kAddressOf, .span = place->span}, place)),
      value};
  auto* call =
      arena_.New<ast::Call>(Expression{.kind = kCall, .op = op, .span = span}, callee,
                            arena_.Copy(ast::Expressions(operands, value != nullptr ? 2 : 1)));
  return value != nullptr && IsError(value) ? Fail(*call) : ApplyBuiltin(*call, nullptr);
}

const ast::Expression* Resolver::LoadAtomic(const Expression* place) {
  const Severity severity = SeverityIn(module_);
  Report report = diagnostics_.Add(
      severity, place->span, "not-constructible",
      "an atomic cannot be read directly; did you mean 'atomicLoad(&{})'?", TextOf(place->span));
  report.Fix(place->span, "atomicLoad(&{})", TextOf(place->span));
  if (severity == Severity::kWarning) return CallAtomic(Op::kAtomicLoad, place, nullptr);
  report.Note(kNowhere, ast::kDialectAdvice);
  return Fail(*place);
}

void Resolver::AssignAtomic(ast::Assign& statement) {
  const Op op = AtomicBuiltinFor(statement.op);
  const bool has_fix = op != Op::kNone && statement.target->type->element->IsScalar();
  const bool naga_takes_it = has_fix && statement.value != nullptr;
  const Severity severity = naga_takes_it ? SeverityIn(module_) : Severity::kError;
  const std::string_view name = builtin::NameOf(op != Op::kNone ? op : Op::kAtomicStore);
  const std::string_view target = TextOf(statement.target->span);
  Report report = diagnostics_.Add(severity, statement.target->span, "not-assignable",
                                   "an atomic is changed only by builtins such as '{}(&{}, ...)'",
                                   name, target);
  if (has_fix) {
    report.Fix(statement.span, "{}(&{}, {})", name, target,
               statement.value != nullptr ? TextOf(statement.value->span) : "1");
  }
  if (severity == Severity::kError) {
    if (naga_takes_it) report.Note(kNowhere, ast::kDialectAdvice);
    return;
  }
  // The statement stays an assignment, to `_`, so the call must have a result.
  statement.value = CallAtomic(op == Op::kAtomicStore ? Op::kAtomicExchange : op, statement.target,
                               statement.value);
  statement.target = nullptr;
  statement.op = Op::kStore;
}

// Without a predicate, every active invocation votes for itself.
void Resolver::CompleteBallot(ast::Call& call) {
  const Severity severity = SeverityIn(module_);
  Report report = diagnostics_.Add(severity, call.span, "no-matching-overload",
                                   "'subgroupBallot' needs a predicate");
  report.Fix(call.span, "subgroupBallot(true)");
  if (severity == Severity::kError) report.Note(kNowhere, ast::kDialectAdvice);
  auto* predicate = arena_.New<ast::Literal>();
  predicate->kind = ast::Literal::kKind;
  predicate->stage = ast::EvaluationStage::kConst;
  predicate->span = call.span;
  predicate->type = ast::kBoolType;
  predicate->value = predicate->written_value =
      Splat(arena_, ast::kBoolType, ast::Lane::Bool(true));
  call.arguments = {arena_.New<const Expression*>(predicate), 1};
}

// `bitcast<f32>(0x7f800000u)` is how wgpu's users write an infinity. It is left to run time.
const ast::Expression* Resolver::ApplyBitcast(ast::Call& call) {
  constexpr uint64_t kExponent = 0x7F800000;
  const ast::Value* bits = ValueOf(call.arguments[0]);
  if (bits == nullptr || function_ == nullptr || unevaluated_ || call.type != ast::kF32Type ||
      !call.arguments[0]->type->IsInteger() || (bits->lanes[0].bits & kExponent) != kExponent) {
    return FinishOperation(call, call.type, call.arguments);
  }
  const Severity severity = SeverityIn(module_);
  Report report =
      diagnostics_.Add(severity, call.span, "overflow",
                       "this bitcast goes beyond the range of 'f32', to an infinity or a NaN");
  if (severity == Severity::kWarning)
    return FinishOperation(call, call.type, call.arguments, ast::EvaluationStage::kRuntime);
  report.Note(kNowhere, ast::kDialectAdvice);
  return Fail(call);
}

// C's 3.40282347e38 is a little more than the greatest f32, to which naga rounds it.
UMBER_NOINLINE void Resolver::RoundToGreatestF32(ast::Constant& constant, const Type* type) {
  constexpr double kGreatest = std::numeric_limits<float>::max();
  constexpr double kRoundsToInfinity = 0x1.ffffffp127;
  if (type != ast::kF32Type || !constant.type->Is(ast::TypeKind::kAbstractFloat)) return;
  const double number = constant.value->lanes[0].AsFloat();
  if (std::fabs(number) <= kGreatest || std::fabs(number) >= kRoundsToInfinity) return;
  diagnostics_
      .Add(Severity::kWarning, constant.span, "unrepresentable-value",
           "this is just beyond the range of 'f32'")
      .Fix(constant.span, number < 0 ? "-0x1.fffffep127" : "0x1.fffffep127");
  constant.value = arena_.New<ast::Value>(
      constant.type, arena_.New<ast::Lane>(ast::Lane::Float(std::copysign(kGreatest, number))),
      nullptr);
}

}  // namespace umber::resolver

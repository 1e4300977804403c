// SPDX-License-Identifier: Apache-2.0

#include "src/resolver/rules/aliasing.h"

#include <algorithm>
#include <utility>

#include "src/resolver/mutable.h"

namespace umber::resolver {

using ast::Access;
using ast::ExpressionKind;

void AliasAnalysis::DeclarePointer(const ast::Variable& let) {
  const Origin origin = OriginOf(let.initializer);
  let_origins_.GrowTo(let.id) = origin;
}

Origin AliasAnalysis::OriginOf(const ast::Expression* view) const {
  bool whole = true;
  while (view->kind != ExpressionKind::kIdentifier) {
    whole &= view->kind == ExpressionKind::kUnary;
    switch (view->kind) {
      case ExpressionKind::kUnary: view = view->As<ast::Unary>().operand; break;
      case ExpressionKind::kIndex: view = view->As<ast::Index>().object; break;
      case ExpressionKind::kMember: view = view->As<ast::Member>().object; break;
      default: view = view->As<ast::Call>().arguments[0]; break;  // A buffer view.
    }
  }
  const auto& named = view->As<ast::Identifier>().declaration->As<ast::Variable>();
  if (named.kind != ast::DeclarationKind::kLet) return {&named, whole};
  const Origin& origin = let_origins_[named.id];
  return {origin.root, origin.whole && whole};
}

void AliasAnalysis::Record(const ast::Variable& root, Access access) {
  if (root.module_scope) {
    accesses_.Push({root.id, access});
  } else {
    Mutable(root).pointee_access = root.pointee_access | access;
  }
}

void AliasAnalysis::EndFunction(const ast::Function& function) {
  for (const ast::CallSite& call : function.summary.calls)
    accesses_.Push({call.callee->id, Access::kReadWrite});
  functions_.Push({function.id, accesses_.size()});
}

void AliasAnalysis::CheckCall(const ast::Call& call) {
  const ast::Function& callee = CalleeOf(call);
  const size_t first = arguments_.size();
  ++call_count_;
  for (size_t i = 0; i < call.arguments.size(); ++i) {
    const ast::Expression* pointer = call.arguments[i];
    if (callee.parameters[i]->pointee_access == Access::kNone) continue;
    if (!CanWrite(pointer->type->access)) continue;
    const Argument argument = {OriginOf(pointer).root, &callee, callee.parameters[i],
                               pointer->span};
    uint32_t& last_call =
        last_calls_.GrowTo(size_t{argument.root->id} * 2 + (argument.root->module_scope ? 1 : 0));
    if (std::exchange(last_call, call_count_) == call_count_)
      CheckAgainstEarlier(argument, arguments_.list().subspan(first));
    arguments_.Push(argument);
  }
  const Argument* kept =
      std::remove_if(arguments_.begin() + first, arguments_.end(),
                     [](const Argument& argument) { return !argument.root->module_scope; });
  arguments_.Truncate(static_cast<size_t>(kept - arguments_.begin()));
}

void AliasAnalysis::CheckAgainstEarlier(const Argument& argument, List<Argument> earlier_ones) {
  steps_.Spend(earlier_ones.size() / 2);
  const std::string_view callee = argument.callee->name;
  for (const Argument& earlier : earlier_ones) {
    if (earlier.root != argument.root) continue;
    const ast::Variable& written =
        *(CanWrite(earlier.parameter->pointee_access) ? earlier : argument).parameter;
    if (!CanWrite(written.pointee_access)) continue;
    diagnostics_
        .Error(argument.span, "aliased-pointer",
               "two arguments point into '{}', and '{}' writes through one of them",
               argument.root->name, callee)
        .Note(earlier.span, "the other argument is here")
        .Note(written.span, "'{}' writes through '{}'", callee, written.name);
    return;
  }
}

// `sets` is indexed by declaration, and holds each variable's own bit in both of its words.
void AliasAnalysis::Propagate(std::span<Sets> sets) const {
  size_t next = 0;
  for (const auto& [function, accesses_end] : functions_) {
    Sets own = {0, 0};
    for (; next < accesses_end; ++next) {
      const auto [declaration, access] = accesses_[next];
      if (CanRead(access)) own.read |= sets[declaration].read;
      if (CanWrite(access)) own.written |= sets[declaration].written;
    }
    sets[function] = own;
  }
}

void AliasAnalysis::Finish(const ast::Module& module) {
  if (arguments_.empty()) return;
  std::sort(arguments_.begin(), arguments_.end(), [](const Argument& a, const Argument& b) {
    return a.root != b.root ? a.root->id < b.root->id : a.span.begin < b.span.begin;
  });
  const std::span<Sets> sets = arena_.NewArray<Sets>(module.declarations.size());
  for (size_t begin = 0, end = 0; begin < arguments_.size(); begin = end) {
    for (uint64_t bit = 1; bit != 0 && end < arguments_.size(); bit <<= 1) {
      const ast::Variable* root = arguments_[end].root;
      sets[root->id] = {bit, bit};
      while (end < arguments_.size() && arguments_[end].root == root) ++end;
    }
    steps_.SpendOnItems(accesses_.size() + functions_.size());
    Propagate(sets);
    const List<Argument> batch = arguments_.list().subspan(begin, end - begin);
    for (const Argument& argument : batch) {
      const uint64_t bit = sets[argument.root->id].read;
      const Sets& callee = sets[argument.callee->id];
      if ((callee.written & bit) != 0) {
        ReportArgument(argument, true);
      } else if ((callee.read & bit) != 0 && CanWrite(argument.parameter->pointee_access)) {
        ReportArgument(argument, false);
      }
    }
    for (const Argument& argument : batch) sets[argument.root->id] = {0, 0};
  }
}

void AliasAnalysis::ReportArgument(const Argument& argument, bool callee_writes) {
  diagnostics_
      .Error(argument.span, "aliased-pointer",
             "this argument points into '{}', which '{}' or a function it calls also {} by name",
             argument.root->name, argument.callee->name, callee_writes ? "writes" : "reads")
      .Note(argument.parameter->span, "'{}' {} through '{}'", argument.callee->name,
            CanWrite(argument.parameter->pointee_access) ? "writes" : "reads",
            argument.parameter->name);
}

}  // namespace umber::resolver

// SPDX-License-Identifier: Apache-2.0

#include "src/resolver/rules/shaders.h"

#include <algorithm>
#include <string_view>

#include "src/base/map.h"
#include "src/builtin/builtin.h"

namespace umber::resolver {
namespace {

using ast::AddressSpace;

constexpr Stages kNotCompute = Only(Stage::kVertex) | Only(Stage::kFragment);
constexpr Stages kNotFragment = Only(Stage::kVertex) | Only(Stage::kCompute);

Stages StagesWithout(ast::Op op) {
  const uint16_t flags = builtin::FlagsOf(op);
  if (op == ast::Op::kDiscard || (flags & builtin::kDerivative) != 0) return kNotFragment;
  if (op == ast::Op::kConstruct || (flags & (builtin::kBarrier | builtin::kMatrix)) != 0)
    return kNotCompute;
  return (flags & (builtin::kAtomic | builtin::kSubgroup)) != 0 ? Only(Stage::kVertex) : 0;
}

Stages StagesWithout(const ast::Variable& variable) {
  if (variable.space == AddressSpace::kWorkgroup) return kNotCompute;
  if (variable.space == AddressSpace::kStorage && CanWrite(variable.access)) {
    return Only(Stage::kVertex);
  }
  const bool texture = variable.space == AddressSpace::kHandle;
  return texture && CanWrite(ResourceOf(variable.type)->access) ? Only(Stage::kVertex) : 0;
}

std::string_view DescribeOperation(ast::Op op) {
  if (op == ast::Op::kDiscard) return "discard";
  return op == ast::Op::kConstruct ? "subgroup_matrix" : builtin::NameOf(op);
}

std::string_view DescribeLimited(const ast::Variable& variable) {
  if (variable.space == AddressSpace::kWorkgroup) return "workgroup variable";
  return variable.space == AddressSpace::kStorage ? "read_write storage buffer"
                                                  : "writable storage texture";
}

// Notes each call on the way from the entry point to the function at `index`, innermost first.
void NoteCalls(Report report, const ast::Reach& reach, uint32_t index) {
  constexpr uint32_t kMostNotes = 16;
  for (uint32_t depth = 0; index != 0; index = reach.functions[index].caller, ++depth) {
    const ast::ReachedFunction& reached = reach.functions[index];
    const std::string_view caller = reach.functions[reached.caller].function->name;
    if (depth < kMostNotes || reached.caller == 0) {
      report.Note(reached.call, "'{}' is called by '{}' here", reached.function->name, caller);
    }
  }
  const ast::Function& entry_point = *reach.functions[0].function;
  report.Note(entry_point.span, "'{}' is a {} entry point", entry_point.name,
              ast::NameOf(ast::kStageNames, entry_point.stage));
}

// A shader may use only one variable of each key.
uint64_t ClashKey(const ast::ModuleVariable& variable) { return ast::BindingKey(variable.binding); }
bool IsImmediate(const ast::ModuleVariable* variable) {
  return variable->space == AddressSpace::kImmediate;
}
bool Clash(const ast::ModuleVariable* a, const ast::ModuleVariable* b) {
  return IsImmediate(a) == IsImmediate(b) && ClashKey(*a) == ClashKey(*b);
}
bool ClashOrder(const ast::ModuleVariable* a, const ast::ModuleVariable* b) {
  if (IsImmediate(a) != IsImmediate(b)) return IsImmediate(b);
  return ClashKey(*a) != ClashKey(*b) ? ClashKey(*a) < ClashKey(*b) : a->id < b->id;
}

// A function's static access to a function or variable, by id.
struct Mention {
  uint32_t user;
  uint32_t used;
};

// Those of callers come before those of their callees.
List<Mention> ListMentions(const ast::Module& module, Arena& arena) {
  Vector<Mention> mentions(arena);
  for (size_t i = module.ordered.size(); i-- > 0;) {
    const ast::Declaration& user = *module.ordered[i];
    if (user.kind != ast::DeclarationKind::kFunction) continue;
    const ast::Summary& summary = user.As<ast::Function>().summary;
    for (const ast::CallSite& call : summary.calls) mentions.Push({user.id, call.callee->id});
    for (const ast::Use& use : summary.uses) mentions.Push({user.id, use.variable->id});
  }
  return mentions.list();
}

}  // namespace

ShaderRules::ShaderRules(const ast::Module& module, StepLimit& steps, Arena& arena,
                         Diagnostics& diagnostics)
    : module_(module),
      steps_(steps),
      arena_(arena),
      diagnostics_(diagnostics),
      excluded_(arena.NewArray<Stages>(module.declarations.size())),
      operations_(arena),
      resources_(arena) {}

void ShaderRules::AddOperation(ast::Op op, Span span) {
  const Stages excluded = StagesWithout(op);
  if ((excluded & ~excluded_by_operations_) == 0) return;
  excluded_by_operations_ |= excluded;
  operations_.Push({nullptr, op, span});
}

void ShaderRules::EndFunction(const ast::Function& function) {
  for (; ended_operations_ < operations_.size(); ++ended_operations_) {
    operations_[ended_operations_].function = &function;
  }
  Stages excluded = std::exchange(excluded_by_operations_, Stages{0});
  for (const ast::Use& use : function.summary.uses) excluded |= StagesWithout(*use.variable);
  for (const ast::CallSite& call : function.summary.calls) excluded |= excluded_[call.callee->id];
  excluded_[function.id] = excluded;
}

void ShaderRules::Check() {
  for (const ast::Function* entry_point : module_.entry_points) {
    if ((excluded_[entry_point->id] & Only(entry_point->stage)) != 0 && MayExplain()) {
      ReportStageErrors(*entry_point);
    }
  }
  CheckResources();
}

// Each faulty entry point costs a search of the call graph, so in a huge one only the first few
// are reported.
bool ShaderRules::MayExplain() const { return !diagnostics_.full() && explained_ < 200000; }

ast::Reach ShaderRules::ReachForErrors(const ast::Function& entry_point) {
  const ast::Reach reach = ReachOf(entry_point, arena_);
  explained_ += reach.functions.size() + reach.variables.size();
  for (const ast::ReachedFunction& reached : reach.functions) {
    const ast::Summary& summary = reached.function->summary;
    explained_ += (summary.calls.size() + summary.uses.size()) / 8;
  }
  for (const ast::ReachedVariable& reached : reach.variables)
    explained_ += reached.variable->uses.size() / 8;
  return reach;
}

void ShaderRules::ReportStageErrors(const ast::Function& entry_point) {
  const ast::Reach reach = ReachForErrors(entry_point);
  const Stages stage = Only(entry_point.stage);
  const std::string_view stage_name = ast::NameOf(ast::kStageNames, entry_point.stage);
  Map<const void*, uint32_t> indices(arena_);
  for (uint32_t i = 0; i < reach.functions.size(); ++i) indices[reach.functions[i].function] = i;

  bool reported_atomic = false;
  for (const auto& [function, op, span] : operations_) {
    const uint32_t* index = indices.Find(function);
    if (index == nullptr || (StagesWithout(op) & stage) == 0 || diagnostics_.full()) continue;
    reported_atomic |= builtin::Has(op, builtin::kAtomic);
    Report report = diagnostics_.Error(span, "wrong-stage", "'{}' cannot be used in a {} shader",
                                       DescribeOperation(op), stage_name);
    NoteCalls(report, reach, *index);
    if (op == ast::Op::kTextureSample || op == ast::Op::kTextureSampleCompare) {
      report.Note(span, "'{}Level' needs no derivatives, and works in every stage",
                  builtin::NameOf(op));
    }
  }
  for (const auto& [variable, user, span] : reach.variables) {
    if ((StagesWithout(*variable) & stage) == 0 || diagnostics_.full()) continue;
    if (reported_atomic && variable->type->Has(ast::kHasAtomic)) continue;
    NoteCalls(diagnostics_.Error(span, "wrong-stage", "the {} '{}' cannot be used in a {} shader",
                                 DescribeLimited(*variable), variable->name, stage_name),
              reach, user);
  }
}

// Follows 64 entry points at a time through the call graph, and only if some variables could clash.
void ShaderRules::CheckResources() {
  std::sort(resources_.begin(), resources_.end(), ClashOrder);
  if (std::adjacent_find(resources_.begin(), resources_.end(), Clash) == resources_.end()) return;

  const List<Mention> mentions = ListMentions(module_, arena_);
  const std::span<uint64_t> users = arena_.NewArray<uint64_t>(module_.declarations.size());
  for (size_t first = 0; first < module_.entry_points.size(); first += 64) {
    const auto batch = module_.entry_points.subspan(
        first, std::min<size_t>(64, module_.entry_points.size() - first));
    steps_.SpendOnItems(users.size() + mentions.size());
    steps_.Spend(resources_.size());
    std::fill(users.begin(), users.end(), 0);
    for (size_t i = 0; i < batch.size(); ++i) users[batch[i]->id] = uint64_t{1} << i;
    for (const auto [user, used] : mentions) users[used] |= users[user];

    uint64_t clashing = 0;
    uint64_t seen = 0;
    for (size_t i = 0; i < resources_.size(); ++i) {
      if (i > 0 && !Clash(resources_[i - 1], resources_[i])) seen = 0;
      clashing |= seen & users[resources_[i]->id];
      seen |= users[resources_[i]->id];
    }
    for (size_t i = 0; i < batch.size(); ++i) {
      if ((clashing >> i & 1) != 0 && MayExplain()) ReportClashes(*batch[i]);
    }
  }
}

void ShaderRules::ReportClashes(const ast::Function& entry_point) {
  const ast::Reach reach = ReachForErrors(entry_point);
  Map<const void*, const ast::ReachedVariable*> reached(arena_);
  for (const ast::ReachedVariable& use : reach.variables) reached[use.variable] = &use;

  const ast::ReachedVariable* first = nullptr;
  for (const ast::ModuleVariable* variable : resources_) {
    const ast::ReachedVariable* const* use = reached.Find(variable);
    if (use == nullptr || diagnostics_.full()) continue;
    if (first == nullptr || !Clash(first->variable, variable)) {
      first = *use;
      continue;
    }
    const std::string_view other = first->variable->name;
    Report report =
        IsImmediate(variable)
            ? diagnostics_.Error(variable->span, "immediate-clash",
                                 "'{}' uses two immediate variables, '{}' and '{}', but a shader "
                                 "can have only one",
                                 entry_point.name, other, variable->name)
            : diagnostics_.Error(
                  variable->span, "binding-clash",
                  "'{}' uses both '{}' and '{}', which share @group({}) @binding({})",
                  entry_point.name, other, variable->name, variable->binding.group,
                  variable->binding.binding);
    report.Note(first->use, "'{}' is used here", other);
    NoteCalls(report.Note((*use)->use, "'{}' is used here", variable->name), reach, (*use)->user);
  }
}

}  // namespace umber::resolver

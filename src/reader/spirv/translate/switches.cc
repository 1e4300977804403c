// SPDX-License-Identifier: Apache-2.0
//
// OpSwitch. Cases that fall through share one clause, in which each is guarded:
//
//   case 1: A;            case 1, 2 { if s == 1 { A; }
//   case 2: B; break;  →              B; }
#include <algorithm>

#include "src/reader/spirv/translate/translator.h"

namespace umber::reader::spirv {

namespace {

// The return that is all of a block, apart from a phi that it returns. Else nothing.
Instruction SoleReturn(Instruction label) {
  const Instruction first = label.next();
  if (first.op() == spv::OpReturn || first.op() == spv::OpReturnValue) return first;
  if (first.op() != spv::OpPhi) return {};
  const Instruction second = first.next();
  return second.op() == spv::OpReturnValue && second[1] == first[2] ? second : Instruction();
}

}  // namespace

struct Translator::SwitchCase {
  uint32_t label;
  Case clause;
  uint32_t falls_to = 0;  // One more than an index.
  bool is_fallen_to = false;
};

uint32_t Translator::TranslateSwitch(uint32_t label, Instruction branch, uint32_t merge) {
  if (merge == 0) module_.Refuse("unstructured control flow");
  const Value& selector = Numeric(branch[1]);
  const ast::Type* shape = selector.type->shape;
  RefuseWide(selector.type);
  if (shape != ast::kI32Type && shape != ast::kU32Type)
    module_.Invalid("the selector is not an integer");
  // spirv-opt turns early returns into breaks from a switch around the whole function.
  if (branch.size() == 3 && region_->kind == Region::kFunction) {
    module_.BlockOf(merge).sole_return = SoleReturn(module_.DefinitionOf(merge));
  }
  Region region(Region::kSwitch, region_, arena_);
  region.merge = merge;
  region_ = &region;

  Vector<SwitchCase> cases(arena_);
  Vector<Block*> blocks(arena_);
  bool may_fall = false;
  const auto add_selector = [&](uint32_t target, Node* literal) {
    Block& block = module_.BlockOf(target);
    if (block.case_index >= cases.size() || cases[block.case_index].label != target) {
      module_.Spend(1);
      const auto found = block.case_of != nullptr
                             ? std::ranges::find(cases, target, &SwitchCase::label)
                             : cases.end();
      block.case_index = static_cast<uint32_t>(found - cases.begin());
      if (found == cases.end()) {
        const bool is_case = RankOfJump(target) == 0;
        if (is_case && block.case_of != nullptr) module_.Refuse("unstructured control flow");
        if (is_case) {
          block.case_of = &region;
          blocks.Push(&block);
        }
        may_fall |= is_case && block.predecessors > 1;
        cases.Push({target, {Vector<Node*>(arena_)}});
      }
    }
    cases[block.case_index].clause.selectors.Push(literal);
  };
  for (uint32_t i = 3; i < branch.size(); i += 2)
    add_selector(branch[i + 1], Scalar(shape, branch[i]));
  add_selector(branch[2], nullptr);

  // A case that others fall through to gets its phis from them, and so not at its start.
  for (const SwitchCase& each : cases) {
    if (RankOfJump(each.label) == 0 || each.label == merge) AssignPhis(label, each.label);
  }
  out_of_order_ += may_fall ? 1 : 0;
  for (SwitchCase& each : cases) {
    module_.current = branch;
    Within(each.clause.body, [&] {
      TranslateFrom(RankOfJump(each.label) == 0 ? each.label
                    : each.label == merge       ? Jump(merge)
                                                : Follow(label, each.label));
      TranslateJunctions(region);
    });
    if (const uint32_t target = std::exchange(region.falls_to, 0)) {
      each.falls_to = module_.BlockOf(target).case_index + 1;
      if (each.falls_to > cases.size() ||
          std::exchange(cases[each.falls_to - 1].is_fallen_to, true)) {
        module_.Refuse("unstructured control flow");
      }
    } else {
      region.breaks -= TrimJumps(each.clause.body, Step::kBreak);
    }
  }
  out_of_order_ -= may_fall ? 1 : 0;
  for (Block* block : blocks) block->case_of = nullptr;

  module_.current = branch;
  Vector<Case*> clauses(arena_);
  size_t chained = 0;
  for (SwitchCase& each : cases) {
    if (each.is_fallen_to) continue;
    for (const SwitchCase* link = &each;; link = &cases[link->falls_to - 1]) {
      ++chained;
      if (link->falls_to == 0) break;
    }
    if (each.falls_to != 0) ChainCases({cases.data(), cases.size()}, each, selector.node);
    clauses.Push(&each.clause);
  }
  if (chained != cases.size()) module_.Refuse("unstructured control flow");
  if (clauses.size() == 1 && region.breaks == 0) {
    Append(clauses[0]->body);
  } else {
    Compound* step = NewCompound(Step::kSwitch, selector.node);
    step->cases = {clauses.data(), clauses.size()};
    Append(step);
    body_->falls &= region.breaks != 0 ||
                    std::ranges::any_of(clauses, [](const Case* each) { return each->body.falls; });
  }
  region_ = region.outer;
  if (Local* flag = region.leaves_loop) {
    AddIf(&flag->reference, [&] {
      Region* nearest = region_;
      while (nearest->kind == Region::kSelection) nearest = nearest->outer;
      nearest->leaves_loop = flag;
      ++nearest->breaks;
      Add(Step::kBreak);
    });
  }
  return region.reaches_merge ? Jump(merge, true) : 0;
}

// Makes the clause of `first` that of all the cases that it falls through to.
void Translator::ChainCases(std::span<SwitchCase> cases, SwitchCase& first, Node* selector) {
  const auto next_of = [&](const SwitchCase* each) {
    return each->falls_to != 0 ? &cases[each->falls_to - 1] : nullptr;
  };
  Form* boolean = forms_.OfValue(ast::kBoolType);
  // Adds to `test` whether the selector is one of those of a case. Each step is a result of its
  // own, which keeps a long test shallow.
  const auto add_tests = [&](Node* test, const SwitchCase& each) {
    for (Node* literal : each.clause.selectors) {
      Node* is_equal = Binary(Op::kEqual, selector, literal);
      test = Let(test != nullptr ? Binary(Op::kLogicalOr, test, is_equal) : is_equal, boolean);
    }
    return test;
  };
  Case chain = {Vector<Node*>(arena_)};
  Within(chain.body, [&] {
    Node* entered = nullptr;
    for (SwitchCase* each = &first; each != nullptr; each = next_of(each)) {
      chain.selectors.Append(each->clause.selectors.list());
      if (each->falls_to == 0) return Append(each->clause.body);
      if (each->clause.selectors.back() != nullptr) {
        entered = add_tests(entered, *each);
      } else {
        // The default is entered by all that no later case of the chain takes.
        Node* is_later = nullptr;
        for (const SwitchCase* later = next_of(each); later != nullptr; later = next_of(later)) {
          is_later = add_tests(is_later, *later);
        }
        entered = Let(Not(is_later), boolean);
      }
      Compound* guard = NewCompound(Step::kIf, entered);
      guard->body = each->clause.body;
      Append(guard);
    }
  });
  first.clause = chain;
}

}  // namespace umber::reader::spirv

// SPDX-License-Identifier: Apache-2.0
//
// Walks a function's blocks by their merge instructions, with a stack of open constructs. No block
// is translated twice: where WGSL has no jump for an edge, a flag stands in.
//
//   loop { switch s { case 0: goto merge; } ... }
//   →  var done = false;  loop { switch s { case 0 { done = true; } }  if done { break; } ... }
#include <algorithm>

#include "src/reader/spirv/translate/translator.h"

namespace umber::reader::spirv {

// Until control leaves the current construct, or reaches its end.
void Translator::TranslateFrom(uint32_t label) {
  Descend();
  while (label != 0) {
    const Instruction merge = module_.BlockOf(label).loop_merge;
    label = merge ? TranslateLoop(label, merge) : TranslateBlock(label);
  }
  Ascend();
}

// This, and the functions below that return a label, return the block to go on with, or 0.
uint32_t Translator::TranslateBlock(uint32_t label) {
  if (std::exchange(module_.BlockOf(label).translated_in, serial_) == serial_) {
    module_.Refuse("unstructured control flow");
  }
  uint32_t merge = 0;
  for (Instruction in = module_.DefinitionOf(label).next();; in = in.next()) {
    module_.current = in;
    module_.Spend(in.size() + 16);
    const uint32_t op = in.op();
    if (op < spv::OpLoopMerge && op != spv::OpFunctionEnd) {
      TranslateInstruction(in);
      continue;
    }
    switch (op) {
      case spv::OpSelectionMerge: merge = in[1]; break;
      case spv::OpLoopMerge: break;
      case spv::OpBranch: return Follow(label, in[1]);
      case spv::OpBranchConditional:
        return merge != 0 ? TranslateSelection(label, in, merge) : TranslateConditional(label, in);
      case spv::OpSwitch: return TranslateSwitch(label, in, merge);
      case spv::OpKill:
      case spv::OpTerminateInvocation: Kill(); return 0;
      case spv::OpReturn: AddReturn(nullptr); return 0;
      case spv::OpReturnValue: AddReturn(Data(in[1]).node); return 0;
      case spv::OpUnreachable: return 0;
      case spv::OpLabel:
      case spv::OpFunctionEnd: module_.Invalid("the block before it has no branch at its end");
      default: TranslateInstruction(in);
    }
  }
}

uint32_t Translator::Follow(uint32_t from, uint32_t to) {
  if (const Instruction exit = module_.BlockOf(to).sole_return) {
    const Instruction first = module_.DefinitionOf(to).next();
    const uint32_t id = first.op() == spv::OpPhi ? IncomingValue(first, from) : exit[1];
    AddReturn(exit.op() == spv::OpReturnValue ? Data(id).node : nullptr);
    return 0;
  }
  AssignPhis(from, to);
  return Jump(to);
}

// 0 for an edge that goes onward, 1 for one to the end of the construct, 2 for `continue`, and 3
// for `break`.
int Translator::RankOfJump(uint32_t to) const {
  if (region_->kind == Region::kSelection && to == region_->merge) return 1;
  for (const Region* each = region_; each->kind != Region::kFunction; each = each->outer) {
    if (each->kind == Region::kSelection) continue;
    if (to == each->merge) return 3;
    if (to == each->next) return 2;
    if (each->kind != Region::kSwitch) break;
  }
  return 0;
}

uint32_t Translator::Jump(uint32_t to, bool is_merge) {
  const Block& block = module_.BlockOf(to);
  Region& here = *region_;
  if (here.kind == Region::kSelection && to == here.merge) {
    here.reaches_merge = true;
    return 0;
  }
  if (here.kind == Region::kContinuing && to == here.next) return 0;
  if (here.kind == Region::kSwitch && block.case_of == &here && to != here.merge) {
    if (here.falls_to != 0 && here.falls_to != to) module_.Refuse("unstructured control flow");
    here.falls_to = to;
    return 0;
  }
  bool is_in_switch = false;
  for (Region* each = region_; each->kind != Region::kFunction && each->kind != Region::kContinuing;
       each = each->outer) {
    if (each->kind == Region::kSelection) continue;
    if (to == each->merge && (each->kind == Region::kLoop || !is_in_switch)) {
      Break(*each);
      return 0;
    }
    if (to == each->next) {
      each->reaches_next = true;
      ++each->continues;
      Add(Step::kContinue);
      return 0;
    }
    if (each->kind == Region::kLoop) break;
    is_in_switch = true;
  }
  if (is_merge || block.predecessors <= (block.loop_merge ? 2U : 1U)) return to;
  AddJunction(to);
  return 0;
}

void Translator::Break(Region& target) {
  target.reaches_merge = true;
  Region* nearest = region_;
  while (nearest->kind == Region::kSelection) nearest = nearest->outer;
  if (nearest != &target) {
    if (target.leaves_loop == nullptr) {
      target.leaves_loop = NewLocal(Local::kPhi, forms_.OfValue(ast::kBoolType), "done");
      target.leaves_loop->is_mentioned = true;
    }
    nearest->leaves_loop = target.leaves_loop;
    Assign(&target.leaves_loop->reference, Boolean(true));
  }
  ++nearest->breaks;
  Add(Step::kBreak);
}

// The edge sets a flag, and control runs on to the end of the construct, where the block is put.
void Translator::AddJunction(uint32_t label) {
  Vector<Junction>& junctions = region_->junctions;
  module_.Spend(junctions.size());
  Junction* junction = std::ranges::find(junctions, label, &Junction::label);
  if (junction == junctions.end()) {
    junctions.Push(
        {label, 0, NewLocal(Local::kVariable, forms_.OfValue(ast::kBoolType), "reached")});
    junction = &junctions.back();
    junction->is_reached->is_mentioned = true;
  }
  ++junction->arrivals;
  Assign(&junction->is_reached->reference, Boolean(true));
}

// Each comes after all that lead to it. Blocks lie in the module after those that dominate them.
void Translator::TranslateJunctions(Region& region) {
  while (!region.junctions.empty()) {
    module_.Spend(region.junctions.size() * 4);
    Junction* next = std::ranges::min_element(region.junctions, {}, [&](const Junction& each) {
      const Block& block = module_.BlockOf(each.label);
      const bool waits = each.arrivals + (block.loop_merge ? 1 : 0) < block.predecessors;
      return std::pair(waits, module_.DefinitionOf(each.label).words());
    });
    const Junction junction = std::exchange(*next, region.junctions.back());
    region.junctions.Pop();
    AddIf(&junction.is_reached->reference, [&] {
      Assign(&junction.is_reached->reference, Boolean(false));
      TranslateFrom(junction.label);
    });
  }
}

uint32_t Translator::TranslateSelection(uint32_t label, Instruction branch, uint32_t merge) {
  Region region(Region::kSelection, region_, arena_);
  region.merge = merge;
  region_ = &region;
  if (branch[2] == branch[3]) {
    TranslateFrom(Follow(label, branch[2]));
  } else {
    Node* condition = Numeric(branch[1]).node;
    Compound* step = NewCompound(Step::kIf, condition);
    // What an edge straight to the merge block assigns is a default, and needs no arm.
    const bool skips = branch[2] == merge || branch[3] == merge;
    if (skips && AssignPhis(label, merge) == 1) {
      Node* left = Origin(body_->last->value);
      const bool enters_if_true = branch[3] == merge;
      const Node* tested = Origin(condition);
      if (left == tested) step->short_circuit = enters_if_true ? Op::kLogicalAnd : Op::kLogicalOr;
      if (tested->op == Op::kNot && Origin(tested->operand()) == left) {
        step->short_circuit = enters_if_true ? Op::kLogicalOr : Op::kLogicalAnd;
      }
    }
    region.reaches_merge = skips;
    if (branch[2] == merge) step->value = Not(condition);
    Body* arm = &step->body;
    for (const uint32_t target : {branch[2], branch[3]}) {
      if (target == merge) continue;
      module_.current = branch;
      Within(*std::exchange(arm, &step->otherwise), [&] { TranslateFrom(Follow(label, target)); });
    }
    if (!AddAsSelect(*step)) AddIf(step);
  }
  TranslateJunctions(region);
  region_ = region.outer;
  return region.reaches_merge ? Jump(merge, true) : 0;
}

// Without a merge instruction, an edge is nearly always a jump, and the other goes on after it.
uint32_t Translator::TranslateConditional(uint32_t label, Instruction branch) {
  uint32_t first = branch[2];
  uint32_t second = branch[3];
  if (first == second) return Follow(label, first);
  if (region_->kind == Region::kContinuing && (first == region_->next || second == region_->next)) {
    TranslateBackEdge(label, branch);
    return 0;
  }
  Compound* step = NewCompound(Step::kIf, Numeric(branch[1]).node);
  if (RankOfJump(second) > RankOfJump(first)) {
    std::swap(first, second);
    step->value = Not(step->value);
  }
  Within(step->body, [&] { TranslateFrom(Follow(label, first)); });
  module_.current = branch;
  if (!step->body.falls) {
    AddIf(step);
    return Follow(label, second);
  }
  Within(step->otherwise, [&] { TranslateFrom(Follow(label, second)); });
  AddIf(step);
  return 0;
}

// The header's phis may be used after the loop, so they change only if it goes on.
void Translator::TranslateBackEdge(uint32_t label, Instruction branch) {
  Region& loop = *region_->outer;
  const bool leaves_if_true = branch[3] == region_->next;
  if (branch[leaves_if_true ? 2 : 3] != loop.merge || region_->break_if != nullptr) {
    module_.Refuse("unstructured control flow");
  }
  Node* condition = Numeric(branch[1]).node;
  Node* leaves = Let(leaves_if_true ? condition : Not(condition), forms_.OfValue(ast::kBoolType));
  region_->break_if = leaves;
  loop.reaches_merge = true;
  ++loop.breaks;
  AssignPhis(label, loop.merge);
  Compound* step = NewCompound(Step::kIf, Not(leaves));
  Within(step->body, [&] { AssignPhis(label, region_->next); });
  if (!step->body.empty()) Append(step);
}

// Takes away the jumps that lead where the end of `body` does anyway, and counts them.
uint32_t Translator::TrimJumps(Body& body, Step::Kind kind) {
  Step* last = body.last;
  if (last == nullptr) return 0;
  uint32_t count = 0;
  if (last->kind == kind) {
    body.last = last->link;
    if (body.last == nullptr) body.first = nullptr;
    count = 1;
  } else if (last->kind == Step::kIf) {
    auto& step = static_cast<Compound&>(*last);
    count = TrimJumps(step.body, kind) + TrimJumps(step.otherwise, kind);
  }
  body.falls |= count != 0;
  return count;
}

uint32_t Translator::TranslateLoop(uint32_t header, Instruction merge) {
  module_.current = merge;
  Region region(Region::kLoop, region_, arena_);
  region.merge = merge[1];
  region.next = merge[2];
  if (region.merge == 0 || region.next == 0)
    module_.Invalid("an operand is missing, or is not an id");
  region_ = &region;
  const uint32_t returns = returns_;
  Compound* loop = NewCompound(Step::kLoop);
  Within(loop->body, [&] {
    Descend();
    TranslateFrom(TranslateBlock(header));
    Ascend();
    TranslateJunctions(region);
    module_.current = merge;
    loop->has_continue = region.continues != TrimJumps(loop->body, Step::kContinue);
    Compound* continuing = NewCompound(Step::kContinuing);
    if (region.reaches_next && region.next != header) {
      Within(continuing->body, [&] { TranslateContinuing(region, header); });
    }
    module_.current = merge;
    // WGSL refuses a loop that nothing leaves.
    Body first;
    Within(first, [&] {
      if (region.hides_kill) {
        AddIf(&killed_->reference, [&] { Add(Step::kBreak); });
      } else if (region.breaks == 0 && returns_ == returns) {
        AddIf(Boolean(false), [&] { Add(Step::kBreak); });
      }
      Append(loop->body);
      if (!continuing->body.empty()) Append(continuing);
    });
    loop->body = first;
  });
  region_ = region.outer;
  if (Local* flag = region.leaves_loop) {
    flag->definition = Add(Step::kAssign, Boolean(false), &flag->reference);
    ++flag->writes;
    if (out_of_order_ != 0) flag->definition = nullptr;
  }
  Append(loop);
  if (region.breaks == 0 && returns_ != returns && !region.hides_kill) body_->falls = false;
  if (region.hides_kill) UnwindIfKilled();
  return region.reaches_merge ? Jump(region.merge, true) : 0;
}

void Translator::TranslateContinuing(Region& loop, uint32_t header) {
  Region region(Region::kContinuing, &loop, arena_);
  region.next = header;
  region_ = &region;
  TranslateFrom(loop.next);
  TranslateJunctions(region);
  if (region.break_if != nullptr) Add(Step::kBreakIf, region.break_if);
  region_ = &loop;
}

}  // namespace umber::reader::spirv

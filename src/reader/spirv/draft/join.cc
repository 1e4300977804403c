// SPDX-License-Identifier: Apache-2.0
//
// One walk from the end of each function to its start, so that all uses of a result are known when
// its definition is met. Time counts the steps visited: a later time is an earlier place.
#include "src/reader/spirv/draft/join.h"

#include <algorithm>

namespace umber::reader::spirv {
namespace {

// No expression is joined into one that is already this deep.
constexpr uint32_t kDeepestJoin = 40;

// `v.x` is as short as a name for it would be.
bool IsComponentOfName(const Node& value) {
  if (value.kind != Node::kSwizzle || value.swizzle.count != 1) return false;
  const Node& vector = *value.operand();
  if (vector.kind != Node::kLocal) return false;
  return !vector.local->IsMutable() && vector.local->form != nullptr;
}

class Joiner {
 public:
  Joiner(Draft& draft, const Module& module, Arena& arena)
      : draft_(draft), module_(module), arena_(arena), frames_(arena, 8) {}

  void JoinFunction(Function& function) {
    for (const Local* parameter : function.parameters) Need(parameter->form);
    if (function.result != nullptr) Need(function.result);
    for (Node* size : function.workgroup_size) {
      if (size != nullptr) Count(*size, {});
    }
    JoinBody(function.body);
    for (size_t i = function.variables.size(); i-- > 0;) {
      Local& local = *function.variables[i];
      const bool is_at_top = local.definition == nullptr
                                 ? local.last_mention != UINT32_MAX
                                 : local.is_hoisted && local.kind == Local::kVariable;
      if (is_at_top) function.body.first = Declare(local, function.body.first);
    }
  }

  void Need(Global& global) {
    if (std::exchange(global.is_needed, true)) return;
    if (global.form != nullptr) Need(global.form);
    if (global.initializer != nullptr) Count(*global.initializer, {});
    draft_.globals.Push(&global);
  }

 private:
  // Where an expression will stand.
  struct Use {
    uint32_t time = 0;
    uint32_t count = 1;
    uint32_t depth = 0;
    bool is_argument = false;     // It is all of an argument of a call.
    bool is_conditional = false;  // It is on the right of `&&` or `||`.
  };

  // A body that is being walked.
  struct Frame {
    uint32_t end_time;
    Compound* loop;                // If it is the body of one.
    uint32_t continuing_time = 0;  // When the start of that loop's `continuing` was reached.
    Step* declarations = nullptr;  // To be put before the current step.
  };

  void Need(Form* form) {
    if (std::exchange(form->is_needed, true)) return;
    if (form->shape != nullptr) draft_.NeedScalar(form->shape->scalar);
    if (form->kind == Form::kSubgroupMatrix) draft_.extensions.Add(Extension::kSubgroupMatrix);
    if (form->count_override != nullptr) Need(*form->count_override);
    if (form->element != nullptr) Need(form->element);
    for (const Field& field : form->fields) Need(field.form);
    if (!form->fields.empty()) draft_.structs.Push(form);
  }

  Step* Declare(Local& local, Step* next) {
    if (local.form == nullptr) module_.Invalid("a value is not of the type that its use needs");
    local.is_hoisted = true;
    Need(local.form);
    const uint32_t word = local.definition != nullptr ? local.definition->word : 0;
    return arena_.New<Step>(Step::kDeclare, word, &local.reference, nullptr, next);
  }

  void JoinBody(Body& body, Compound* loop = nullptr) {
    fence_ = ++time_;
    frames_.Push({time_, loop});
    Step* next = nullptr;
    for (Step* step = std::exchange(body.last, nullptr); step != nullptr;) {
      Step* const previous = step->link;
      ++time_;
      Local* const defined = step->defined();
      if (defined != nullptr ? VisitDefinition(*step, *defined) : Visit(*step)) {
        step->link = std::exchange(next, step);
        if (body.last == nullptr) body.last = step;
      }
      for (Step*& pending = frames_.back().declarations; pending != nullptr;) {
        Step* declaration = std::exchange(pending, pending->link);
        declaration->link = std::exchange(next, declaration);
      }
      step = previous;
    }
    body.first = next;
    frames_.Pop();
    fence_ = ++time_;
  }

  // This and the next two return whether the step stays.
  bool Visit(Step& step) {
    switch (step.kind) {
      case Step::kAssign: CountPlace(*step.target, {time_}); break;
      case Step::kIf:
        if (!VisitIf(static_cast<Compound&>(step))) return false;
        break;
      case Step::kSwitch: {
        const std::span<Case*> cases = static_cast<Compound&>(step).cases;
        for (size_t i = cases.size(); i-- > 0;) JoinBody(cases[i]->body);
        break;
      }
      case Step::kLoop: {
        auto& loop = static_cast<Compound&>(step);
        loop.end_time = time_;
        JoinBody(loop.body, &loop);
        break;
      }
      case Step::kContinuing:
        JoinBody(static_cast<Compound&>(step).body);
        frames_.back().continuing_time = time_;
        break;
      case Step::kReturn:
        if (step.value != nullptr && step.value->kind == Node::kNothing) step.value = nullptr;
        break;
      case Step::kDiscard:
        fence_ = time_;
        ++effects_;
        break;
      default: break;
    }
    if (step.value != nullptr) Count(*step.value, {time_});
    return true;
  }

  bool VisitIf(Compound& step) {
    const uint32_t fence = fence_;
    const uint32_t next_write = next_write_;
    const uint32_t effects = effects_;
    if (!step.otherwise.empty()) JoinBody(step.otherwise);
    const Body* const outer = short_circuit_;
    if (step.short_circuit != Op::kNone) short_circuit_ = &step.body;
    JoinBody(step.body);
    short_circuit_ = outer;
    if (step.short_circuit == Op::kNone) return true;

    Local* phi = step.link->defined();
    const Step* only = step.body.first;
    if (phi == nullptr || phi->writes != 2 || only == nullptr || only->link != nullptr ||
        only->kind != Step::kAssign || only->target != &phi->reference) {
      return true;
    }
    Node** operands = arena_.Uninitialized<Node*>(3);
    operands[2] = only->value;
    const uint8_t right_effects =
        Node::kReads | Node::kReadsLocals | (effects_ != effects ? Node::kWrites : 0);
    operands[0] = step.link->value;
    operands[1] = arena_.New<Node>(Node{.kind = Node::kJoined,
                                        .effects = right_effects,
                                        .count = 1,
                                        .first_operand = operands + 2});
    step.link->value = arena_.New<Node>(Node{.kind = Node::kBinary,
                                             .op = step.short_circuit,
                                             .effects = right_effects,
                                             .count = 2,
                                             .first_operand = operands});
    phi->writes = 1;
    fence_ = fence;
    // The assignment that is gone must not count as a write that other values would pass.
    if (effects_ == effects) next_write_ = next_write;
    return false;
  }

  [[gnu::always_inline]] bool VisitDefinition(Step& step, Local& local) {
    Node& value = *step.value;
    if (!local.IsMutable() && !local.is_kept) {
      if (local.uses == 0) {
        if ((value.effects & Node::kWrites) == 0) return false;
        step.kind = Step::kEvaluate;
        Count(value, {time_});
        return true;
      }
      if (CanJoin(local, value)) {
        local.is_joined = true;
        Count(value, {local.last_mention, local.uses, local.depth, local.is_argument,
                      local.is_conditional});
        return false;
      }
    }
    Place(local);
    if (local.IsMutable()) NoteWrite(local);
    Count(value, {time_});
    return true;
  }

  bool CanJoin(const Local& local, const Node& value) const {
    // Its uses were translated in the belief that WGSL does not know it.
    if (value.is_known && !local.reference.is_known && !local.is_argument) return false;
    const bool is_name = value.kind == Node::kLocal || value.kind == Node::kLiteral ||
                         (value.kind == Node::kGlobal && !value.global->is_written);
    if (is_name && (value.kind != Node::kLocal || !value.local->IsMutable())) return true;
    if (IsComponentOfName(value)) return true;
    if (local.last_mention < fence_ || (local.uses > 1 && !is_name)) return false;
    if (local.depth + value.height > kDeepestJoin) return false;
    if (value.effects >= Node::kWrites && local.is_conditional) return false;
    if ((value.effects & Node::kWrites) != 0 && next_access_ > local.last_mention) return false;
    return !IsStale(value, local.last_mention);
  }

  // Whether something that `node` reads is written between here and `time`.
  bool IsStale(const Node& node, uint32_t time) const {
    if (next_write_ <= time) return false;
    if (node.kind == Node::kLocal) return node.local->next_write > time;
    if (node.kind == Node::kGlobal) return node.global->is_written && next_global_write_ > time;
    if ((node.effects & Node::kReadsLocals) != 0) return true;
    if ((node.effects & Node::kReads) != 0 && next_global_write_ > time) return true;
    module_.Spend(node.count);
    return std::ranges::any_of(node.operands(), [&](Node* each) { return IsStale(*each, time); });
  }

  // Declares the local in the innermost body that holds all its mentions.
  void Place(Local& local) {
    size_t level = frames_.size() - 1;
    while (frames_[level].end_time > local.last_mention) --level;
    if (const Frame& frame = frames_[level]; local.last_mention < frame.continuing_time) {
      // A `continue` may not pass a declaration that `continuing` uses.
      if (frame.loop->has_continue) {
        --level;
      } else {
        frame.loop->continuing_uses_body = true;
      }
    }
    if (level == frames_.size() - 1) return;
    local.is_hoisted = true;
    if (local.kind == Local::kVariable) return;
    frames_[level].declarations = Declare(local, frames_[level].declarations);
  }

  void NoteWrite(Local& local) { local.next_write = next_write_ = next_access_ = time_; }

  void CountPlace(Node& place, const Use& use) {
    if (place.kind == Node::kLocal) {
      place.local->last_mention = std::min(place.local->last_mention, use.time);
      NoteWrite(*place.local);
    } else if (place.kind == Node::kGlobal) {
      Need(*place.global);
      next_global_write_ = next_write_ = next_access_ = time_;
    } else {
      CountPlace(*place.operand(), use);
      if (place.kind == Node::kIndex) Count(*place.operand(1), use);
    }
  }

  [[gnu::always_inline]] void Mention(Local& local, const Use& use) {
    local.is_argument = use.is_argument && (local.uses == 0 || local.is_argument);
    local.is_conditional |= use.is_conditional;
    local.uses += std::min(use.count, 2U);
    local.depth = static_cast<uint8_t>(std::min(use.depth, kDeepestJoin));
    local.last_mention = std::min(local.last_mention, use.time);
    // The fence of a short circuit is taken away, and this must not come to stand inside it.
    if (short_circuit_ != nullptr && local.home != short_circuit_) ++local.uses;
    if (local.IsMutable()) next_access_ = time_;
  }

  // Most nodes are locals, and need no call.
  [[gnu::always_inline]] void Count(Node& node, const Use& use) {
    node.kind == Node::kLocal ? Mention(*node.local, use) : CountOther(node, use);
  }

  void CountOther(Node& node, const Use& use) {
    switch (node.kind) {
      case Node::kLiteral: return draft_.NeedScalar(node.literal->type->scalar);
      case Node::kGlobal:
        if (node.global->is_written) next_access_ = time_;
        return Need(*node.global);
      case Node::kBitcast:
      case Node::kMatrixAccess:
      case Node::kConstruct: Need(node.form); break;
      case Node::kHelper:
        if (!std::exchange(node.helper->is_needed, true)) draft_.helpers.Push(node.helper);
        break;
      case Node::kUnary:
        if (node.op == Op::kAddressOf && RootOf(&node)->kind == Node::kLocal) {
          return CountPlace(*node.operand(), {use.time, use.count, use.depth + 1});
        }
        break;
      default: break;
    }
    if (node.effects != 0) NoteEffects(node.effects);
    if (node.kind == Node::kJoined) return;
    module_.Spend(node.count);
    Use inner = {use.time, use.count, use.depth + 1, node.kind == Node::kCall, use.is_conditional};
    for (Node* operand : node.operands()) {
      Count(*operand, inner);
      inner.is_conditional |= node.op == Op::kLogicalAnd || node.op == Op::kLogicalOr;
    }
  }

  void NoteEffects(uint8_t effects) {
    if (effects != Node::kCollective) next_access_ = time_;
    if (effects >= Node::kWrites) ++effects_;
    if ((effects & Node::kWrites) != 0) next_global_write_ = next_write_ = time_;
  }

  Draft& draft_;
  const Module& module_;
  Arena& arena_;
  Vector<Frame> frames_;
  uint32_t time_ = 0;
  // The times of the nearest control flow, write and access that follow the current step.
  uint32_t fence_ = 0;
  uint32_t next_write_ = 0;
  uint32_t next_global_write_ = 0;
  uint32_t next_access_ = 0;
  uint32_t effects_ = 0;  // How many writing or collective expressions have been met.
  const Body* short_circuit_ = nullptr;
};

}  // namespace

void Join(Draft& draft, List<Global*> kept, const Module& module, Arena& arena) {
  Joiner joiner(draft, module, arena);
  for (Global* global : kept) joiner.Need(*global);
  for (Function* function : draft.functions) joiner.JoinFunction(*function);
}

}  // namespace umber::reader::spirv

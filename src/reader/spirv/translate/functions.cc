// SPDX-License-Identifier: Apache-2.0
//
// Functions and calls. A pointer to a function's own memory is passed as a pointer or, if the
// callee only reads it, as a value. For any other pointer or handle the callee is made again, with
// the path built in, so that each access knows its variable:
//
//   f(&data.items[i]);    →   f(i);
//   fn f(p) { *p = 1; }       fn f(index) { data.items[index] = 1; }
//
// Two pointers into one variable are passed in that way too, since WGSL forbids them to alias.
#include <algorithm>

#include "src/base/limits.h"
#include "src/reader/spirv/translate/translator.h"

namespace umber::reader::spirv {

struct Translator::Call {
  struct Argument {
    Node* node;
    Local* parameter;
    bool is_place;
  };

  Vector<Argument> arguments;
  Vector<const Local*> roots;  // Of the pointers to the caller's own memory, with repeats.
  Instruction parameter = {};
};

Instance* Translator::Enter(Instance* instance) {
  function_ = instance != nullptr ? &instance->function : nullptr;
  return std::exchange(instance_, instance);
}

Local* Translator::AddParameter(Call& call, Node* argument, Form* form, bool is_place) {
  Local* parameter = NewLocal(Local::kParameter, form, module_[call.parameter[2]].name());
  function_->parameters.Push(parameter);
  instance_->key.Push(reinterpret_cast<uintptr_t>(form));
  call.arguments.Push({argument, parameter, is_place});
  return parameter;
}

Node* Translator::PassIndex(Node* index, Call& call) {
  if (index == nullptr) return nullptr;
  if (index->kind == Node::kLiteral) {
    instance_->key.Push(index->literal->lanes[0].bits << 1 | 1);
    return index;
  }
  Local* parameter = AddParameter(call, index, index->local->form, false);
  parameter->name = "index";
  return &parameter->reference;
}

// Returns the same place as the callee spells it.
Node* Translator::PassPlace(Node* place, Call& call, Variable* variable) {
  if (place->count != 0) {
    Node* object = PassPlace(place->operand(), call, variable);
    if (place->kind == Node::kIndex) return Index(object, PassIndex(place->operand(1), call));
    const bool is_member = place->kind == Node::kMember;
    instance_->key.Push(is_member ? reinterpret_cast<uintptr_t>(place->field)
                                  : uint64_t{place->swizzle.packed} << 1 | 1);
    return is_member ? Member(object, *place->field) : Swizzle(object, place->swizzle);
  }
  if (variable != nullptr) return variable->is_captured ? &CaptureOf(*variable)->reference : place;
  for (size_t i = 0; i < call.arguments.size(); ++i) {
    if (!call.arguments[i].is_place || call.arguments[i].node != place) continue;
    instance_->key.Push(i << 1 | 1);
    return &call.arguments[i].parameter->reference;
  }
  return &AddParameter(call, place, place->local->form, true)->reference;
}

const Pointer* Translator::Pass(const Pointer* pointer, Call& call) {
  if (pointer == nullptr) return nullptr;
  Pointer* passed = arena_.New<Pointer>(*pointer);
  instance_->key.Push(reinterpret_cast<uintptr_t>(pointer->variable));
  if (pointer->place != nullptr) {
    const bool is_alone = pointer->variable == nullptr && !pointer->is_component &&
                          std::ranges::count(call.roots, RootOf(pointer->place)->local) == 1;
    passed->place = is_alone ? &AddParameter(call, pointer->place, pointer->form, true)->reference
                             : PassPlace(pointer->place, call, pointer->variable);
  }
  passed->pending_index = PassIndex(pointer->pending_index, call);
  if (pointer->IsRaw()) {
    const RawPlace& raw = pointer->raw;
    instance_->key.Push(uint64_t{raw.offset} << 32 | raw.unit);
    instance_->key.Push(uint64_t{raw.matrix_stride} << 1 | (raw.is_row_major ? 1 : 0));
  }
  instance_->key.Push(0);
  return passed;
}

void Translator::TranslateCall(Instruction in) {
  Entry& entry = module_[in[3]];
  if (!entry.Is(spv::OpFunction) || in.size() < 4) module_.Invalid("the callee is not a function");
  if (in.size() - 4 > limits::kParameters) module_.PassLimit("the parameters of one function");
  const std::span<Value> values = arena_.NewArray<Value>(in.size() - 4);
  Call call = {Vector<Call::Argument>(arena_), Vector<const Local*>(arena_), entry.definition};
  for (uint32_t i = 0; i < values.size(); ++i) {
    const Pointer* pointer = (values[i] = ValueOf(in[4 + i])).pointer;
    if (pointer != nullptr && pointer->variable == nullptr && pointer->place != nullptr) {
      call.roots.Push(RootOf(pointer->place)->local);
    }
  }

  Instance* callee = arena_.New<Instance>(arena_);
  Instance* const caller = Enter(callee);
  for (Value& value : values) {
    do call.parameter = call.parameter.next();
    while (IsDebugInstruction(call.parameter));
    if (call.parameter.op() != spv::OpFunctionParameter)
      module_.Invalid("it has too many arguments");
    if (value.pointer == nullptr && value.node == nullptr)
      module_.Refuse("the result of an image atomic");
    if (value.node != nullptr) {
      value.node = &AddParameter(call, value.node, forms_.OfValue(value.type), false)->reference;
    }
    value.pointer = Pass(value.pointer, call);
    value.sampler = Pass(value.sampler, call);
  }
  // What is refused in one stage may be fine in another.
  callee->key.Push(static_cast<uint64_t>(stage_));
  Instance* known = static_cast<Instance*>(entry.meaning);
  for (; known != nullptr && known->pass == pass_; known = known->previous) {
    module_.Spend(callee->key.size());
    if (known->is_open) module_.Invalid("a function calls itself");
    if (std::ranges::equal(known->key, callee->key)) break;
  }
  if (known != nullptr && known->pass == pass_) {
    callee = known;
  } else {
    callee->previous = static_cast<Instance*>(std::exchange(entry.meaning, callee));
    TranslateFunction(entry.definition, *callee, values);
  }
  Enter(caller);
  module_.current = in;

  for (const Capture& capture : callee->captures) {
    call.arguments.Push({&CaptureOf(*capture.variable)->reference, capture.local, true});
  }
  const std::span<Node*> arguments = arena_.NewArray<Node*>(call.arguments.size());
  uint8_t effects = callee->effects;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const Call::Argument& argument = call.arguments[i];
    const Local* parameter = callee->function.parameters[i];
    arguments[i] = argument.node;
    if (!argument.is_place) continue;
    Local* root = RootOf(argument.node)->local;
    root->is_mentioned = true;
    if (parameter->writes == 0) {
      arguments[i] = Let(argument.node, parameter->form);
    } else {
      if (root->kind == Local::kResult) module_.Invalid("it writes read-only memory");
      ++root->writes;
      arguments[i] = Unary(Op::kAddressOf, argument.node);
      effects |= Node::kWrites;
    }
  }
  Node* node = WithEffects(NewNode(Node::kCall, Op::kNone, arguments), effects);
  node->function = &callee->function;
  instance_->effects |= callee->effects;
  if (callee->function.result == nullptr) {
    Add(Step::kEvaluate, node);
  } else {
    SetResult(in, node);
  }
  if (callee->kills) UnwindIfKilled();
}

// `instance` has been entered.
void Translator::TranslateFunction(Instruction definition, Instance& instance,
                                   List<Value> arguments) {
  Descend();
  module_.current = definition;
  Function& function = instance.function;
  instance.pass = pass_;
  const uint32_t outer_serial = std::exchange(serial_, ++last_serial_);
  const uint32_t outer_order = std::exchange(out_of_order_, 0);
  const uint32_t outer_semantics = std::exchange(pending_semantics_, 0);
  const uint32_t outer_returns = returns_;
  Region region(Region::kFunction, nullptr, arena_);
  Region* const outer_region = std::exchange(region_, &region);
  if (function.stage == Stage::kNone) {
    const std::string_view name = module_[definition[2]].name();
    function.name = name.empty() ? "function" : name;
    function.word = module_.OffsetOf(definition);
    const Type* result = types_[definition[1]];
    if (result->kind != Type::kVoid) function.result = forms_.OfValue(result);
  }

  Instruction in = definition.next();
  size_t count = 0;
  for (; in.op() != spv::OpLabel; in = in.next()) {
    if (IsDebugInstruction(in)) continue;
    if (in.op() != spv::OpFunctionParameter || count == arguments.size()) {
      module_.Invalid("the function has no body, or other parameters than its call has arguments");
    }
    BindResult(in, arguments[count++]);
  }
  const uint64_t spent = arena_.work().spent;
  Within(function.body, [&] {
    TranslateFrom(in[1]);
    TranslateJunctions(region);
    if (function.body.falls) AddReturn(nullptr);
  });
  function.words =
      static_cast<uint32_t>(std::min<uint64_t>((arena_.work().spent - spent) / 8, 1 << 10));
  if (function.stage == Stage::kNone) {
    if (function.result == nullptr) TrimJumps(function.body, Step::kReturn);
    for (const Capture& capture : instance.captures) function.parameters.Push(capture.local);
  }
  instance.is_open = false;
  draft_.functions.Push(&function);
  region_ = outer_region;
  returns_ = outer_returns;
  pending_semantics_ = outer_semantics;
  out_of_order_ = outer_order;
  serial_ = outer_serial;
  Ascend();
}

// Without a value, a function that has a result gives zero.
void Translator::AddReturn(Node* value) {
  if (function_->stage != Stage::kNone) {
    value = instance_->outputs;
    instance_->has_returned = true;
    for (const Capture& capture : instance_->captures) {
      if (capture.variable->storage == spv::StorageClassOutput) capture.local->is_mentioned = true;
    }
    module_.Spend(instance_->captures.size());
  } else if (value == nullptr && function_->result != nullptr) {
    value = Zero(function_->result->type);
  }
  ++returns_;
  Add(Step::kReturn, value);
}

// `discard` only demotes the invocation, and a loop that counted on its end might never stop.
void Translator::Kill() {
  instance_->effects |= Node::kWrites;
  Add(Step::kDiscard);
  if (!module_.observes_termination) return;
  if (function_->stage == Stage::kNone) {
    if (killed_ == nullptr) {
      killed_ = NewGlobal(Global::kVariable, forms_.OfValue(ast::kBoolType), "killed");
      killed_->space = AddressSpace::kPrivate;
      killed_->is_written = true;
    }
    Assign(&killed_->reference, Boolean(true));
    instance_->kills = true;
  }
  AddReturn(nullptr);
}

// Nothing can return from `continuing`, so there the loops are left first.
void Translator::UnwindIfKilled() {
  instance_->kills = true;
  const Region* continuing = region_;
  while (continuing != nullptr && continuing->kind != Region::kContinuing)
    continuing = continuing->outer;
  if (continuing == nullptr) return AddIf(&killed_->reference, [&] { AddReturn(nullptr); });
  Region* loop = region_;
  while (loop->kind != Region::kLoop) loop = loop->outer;
  loop->hides_kill = true;
}

}  // namespace umber::reader::spirv

// SPDX-License-Identifier: Apache-2.0
//
// Variables: where each comes to lie in WGSL, and in which form.
#include <algorithm>

#include "src/base/limits.h"
#include "src/reader/spirv/translate/translator.h"

namespace umber::reader::spirv {
namespace {

constexpr uint32_t kMostResourceElements = 256;
// With barriers about, private variables become locals, unless that would make too many parameters.
constexpr size_t kMostVariablesToCapture = 200;
constexpr uint64_t kLargestCapturedVariable = 256;

bool HasBuiltin(const Decoration* decorations) {
  StageSlot slot;
  slot.Apply(decorations);
  return slot.builtin.has_value();
}

bool IsResource(uint32_t storage) {
  return storage == spv::StorageClassUniformConstant || storage == spv::StorageClassUniform ||
         storage == spv::StorageClassStorageBuffer;
}

bool IsStorageBuffer(const Variable& variable) {
  return variable.storage == spv::StorageClassStorageBuffer ||
         (variable.storage == spv::StorageClassUniform && variable.type->is_buffer_block);
}

// SPIR-V needs a struct around each buffer. If it has one member, and the author named at most one
// of the two, the WGSL variable is that member.
bool IsMereWrapper(const Variable& variable) {
  const Form& form = *variable.form;
  if (variable.type->members.size() != 1 || form.fields.size() != 1) return false;
  const std::string_view member = variable.type->members[0].name;
  return form.field_of_part[0] != nullptr &&
         (variable.name.empty() || member.empty() || member.starts_with("__"));
}

}  // namespace

// An array that a specialization constant sizes keeps that constant if it is in workgroup memory.
const Type* Translator::StoreTypeOf(Instruction variable) {
  const Instruction pointer = module_.DefinitionOf(variable[1]);
  if (pointer.op() != spv::OpTypePointer) module_.Invalid("a variable's type is not a pointer");
  const Instruction array = module_.DefinitionOf(pointer[3]);
  if (variable[3] == spv::StorageClassWorkgroup && array.op() == spv::OpTypeArray) {
    const Value& length = Numeric(array[3]);
    if (Node* count = length.node; count->kind != Node::kLiteral && count->is_known) {
      // Kernels often leave their sizes at 0, which WGSL refuses even in a branch that is dead.
      if (static_cast<int32_t>(specialization_.DefaultOf(array[3])) <= 0)
        count = Builtin(Op::kMax, {count, Integer(1)});
      if (count->kind != Node::kGlobal) {
        const std::string_view name = module_[variable[2]].name();
        count = Name(Global::kOverride, variable, length.type, count);
        count->global->name = arena_.Concatenate({name.empty() ? "array" : name, "_size"});
      }
      Type* type = arena_.New<Type>(Type::kArray);
      type->element = types_[array[2]];
      type->lack = type->element->lack;
      type->count_override = count->global;
      return type;
    }
  }
  return types_[pointer[3]];
}

Variable& Translator::VariableOf(uint32_t id) {
  Entry& entry = module_[id];
  if (!entry.Is(spv::OpVariable)) module_.Invalid("an operand is not a module-scope variable");
  if (entry.meaning != nullptr) return *static_cast<Variable*>(entry.meaning);
  const Instruction in = entry.definition;
  Variable* variable = arena_.New<Variable>(in, entry.name(), in[3]);
  // DXC names each stage variable so, after its semantic.
  for (const std::string_view prefix : {"in.var.", "out.var."}) {
    if (variable->name.starts_with(prefix)) variable->name.remove_prefix(prefix.size());
  }
  Descend();  // In an invalid module, the length or the initializer may lead back to the variable.
  variable->type = StoreTypeOf(in);
  variable->decorations = entry.decorations;
  variable->binding = {entry.Find(spv::DecorationDescriptorSet).value_or(0),
                       entry.Find(spv::DecorationBinding).value_or(0)};
  variable->is_captured = in[3] == spv::StorageClassInput || in[3] == spv::StorageClassOutput;
  if (in[3] == spv::StorageClassPrivate) {
    const Node* initializer = InitializerOf(*variable);
    variable->is_captured =
        (initializer != nullptr && !initializer->is_known) ||
        (module_.has_barriers && module_.variables.size() <= kMostVariablesToCapture &&
         forms_.OfValue(variable->type)->size <= kLargestCapturedVariable);
  }
  Ascend();
  Split(*variable);
  entry.meaning = variable;
  return *variable;
}

void Translator::Split(Variable& variable) {
  const Type* type = variable.type;
  const bool is_array = IsResource(variable.storage) && type->kind == Type::kArray;
  const bool is_builtin_block = variable.storage == spv::StorageClassOutput &&
                                !type->members.empty() && HasBuiltin(type->members[0].decorations);
  if (!is_array && !is_builtin_block) return;
  if (is_array && type->element->kind == Type::kArray)
    module_.Refuse("arrays of arrays of resources");
  if (is_array && (type->count == 0 || module_.allowed.Has(Extension::kWgpuBindingArray))) {
    Require(Extension::kWgpuBindingArray, "unbounded arrays of resources");
    Variable* element = arena_.New<Variable>(variable);
    element->type = type->element;
    element->whole = &variable;
    element->array_count = type->count;
    variable.parts = {arena_.New<Variable*>(element), 1};
    return;
  }
  if (type->count > kMostResourceElements) module_.Refuse("arrays of more than 256 resources");
  const std::span<Variable*> parts = arena_.NewArray<Variable*>(type->count);
  for (uint32_t i = 0; i < type->count; ++i) {
    Variable& part = *(parts[i] = arena_.New<Variable>(variable));
    part.type = type->Part(i);
    part.whole = &variable;
    part.index = i;
    if (is_array) {
      part.name = Format(arena_, "{}_{}", variable.name.empty() ? "resource" : variable.name, i);
      part.binding = Displaced(variable.binding, uint64_t{i} * options_.array_binding_stride);
    } else {
      part.name = type->members[i].name;
      part.decorations = type->members[i].decorations;
    }
  }
  variable.parts = parts;
}

Pointer Translator::PointerTo(Variable& variable) {
  if (body_ == nullptr) module_.Invalid("a constant depends on a variable");
  Pointer pointer = {&variable};
  if (variable.parts.empty() && !variable.array_count && IsStorageBuffer(variable))
    ClaimBinding(variable);
  if (variable.type->kind == Type::kRayQuery) return PrivateRayQuery(variable);
  if (variable.parts.empty() && variable.pass != pass_) Renew(variable);
  pointer.type = variable.type;
  if (!variable.parts.empty() || variable.type->IsHandle()) return pointer;
  pointer.place =
      variable.is_captured ? &CaptureOf(variable)->reference : &variable.global->reference;
  pointer.form = variable.form;
  if (module_.has_atomics && !variable.is_captured) pointer.path = &variable.path;
  return pointer;
}

// glslang puts each ray query in private memory, even one that is local to a function.
Pointer Translator::PrivateRayQuery(Variable& variable) {
  if (variable.storage != spv::StorageClassPrivate)
    module_.Invalid("a ray query must be in Function or Private storage");
  const bool is_shared = variable.pass == pass_ && variable.user != function_->word;
  if (is_shared) module_.Refuse("a ray query that several functions use");
  variable.pass = pass_;
  variable.user = function_->word;
  for (const Capture& each : instance_->queries) {
    if (each.variable == &variable)
      return {nullptr, variable.type, &each.local->reference, each.local->form};
  }
  module_.Spend(instance_->queries.size());
  Local* local = NewLocal(Local::kVariable, forms_.OfValue(variable.type), variable.name);
  instance_->queries.Push({&variable, local});
  return {nullptr, variable.type, &local->reference, local->form};
}

void Translator::Renew(Variable& variable) {
  variable.pass = pass_;
  variable.global = variable.samplers[0] = variable.samplers[1] = nullptr;
  variable.was_taken_for_color = false;
  used_variables_.Push(&variable);
  if (variable.storage == spv::StorageClassUniformConstant && variable.type->IsHandle()) return;

  AddressSpace space = AddressSpace::kPrivate;
  std::string_view stand_in = "global";
  std::optional<BindingPoint> binding;
  switch (variable.storage) {
    case spv::StorageClassInput:
    case spv::StorageClassOutput:
    case spv::StorageClassPrivate: break;
    case spv::StorageClassWorkgroup:
      space = AddressSpace::kWorkgroup;
      variable.type = StoreTypeOf(variable.definition);
      if (variable.type->has_offsets &&
          module_[variable.definition[2]].Find(spv::DecorationAliased)) {
        module_.Refuse("workgroup variables that alias each other");
      }
      break;
    case spv::StorageClassUniform:
    case spv::StorageClassStorageBuffer: {
      const bool is_uniform = !IsStorageBuffer(variable);
      if (variable.buffer != nullptr && variable.buffer->is_raw) return DeclareRawBuffer(variable);
      space = is_uniform ? AddressSpace::kUniform : AddressSpace::kStorage;
      stand_in = is_uniform ? "uniforms" : "data";
      binding = variable.binding;
      break;
    }
    case spv::StorageClassPushConstant:
      binding = options_.push_constant_buffer;
      space = binding ? AddressSpace::kUniform : AddressSpace::kImmediate;
      stand_in = "push_constants";
      break;
    default:
      module_.Refuse(variable.type->lack.empty()
                         ? Format(arena_, "data in storage class {}", variable.storage)
                         : variable.type->lack);
  }
  const Layout layout = {.is_explicit = binding || space == AddressSpace::kImmediate,
                         .forbids_arrays = space == AddressSpace::kImmediate};
  variable.form = forms_.OfVariable(variable.type, layout, &variable.path);
  if (variable.is_captured) return;

  Node* initializer = space == AddressSpace::kPrivate ? InitializerOf(variable) : nullptr;
  Form* declared = variable.form;
  std::string_view name = variable.name;
  if (layout.is_explicit && !variable.array_count && IsMereWrapper(variable)) {
    variable.form = arena_.New<Form>(*declared);
    variable.form->is_unwrapped = true;
    declared = declared->fields[0].form;
    if (name.empty()) name = variable.type->members[0].name;
  }
  Global* global = variable.global =
      NewGlobal(Global::kVariable, declared, name.empty() ? stand_in : name);
  global->word = module_.OffsetOf(variable.definition);
  global->space = space;
  global->binding = binding;
  global->initializer = initializer;
  global->array_count = variable.array_count;
  if (variable.index != 0) global->split_from = variable.whole->binding;
}

// Null if it starts as zero, or as anything.
Node* Translator::InitializerOf(const Variable& variable) {
  const uint32_t id = variable.definition[4];
  if (id == 0 || module_[id].Is(spv::OpConstantNull) || module_[id].Is(spv::OpUndef))
    return nullptr;
  if (!module_[id].definition || module_[id].Is(spv::OpVariable))
    module_.Refuse("variable pointers");
  Node* value = Data(id).node;
  if (variable.whole == nullptr) return value;
  return PartOf(value, variable.whole->type, Integer(variable.index));
}

Local* Translator::CaptureOf(Variable& variable) {
  module_.Spend(instance_->captures.size());
  for (const Capture& capture : instance_->captures) {
    if (capture.variable == &variable) return capture.local;
  }
  if (variable.pass != pass_) Renew(variable);
  const bool is_input = variable.storage == spv::StorageClassInput;
  const std::string_view name = variable.name.empty() ? StandInName(variable) : variable.name;
  Local* local = nullptr;
  if (function_->stage == Stage::kNone) {
    local = NewLocal(Local::kParameter, variable.form, name);
  } else if (is_input) {
    StageSlot slot;
    slot.Apply(variable.decorations);
    Within(instance_->prologue, [&] {
      Node* value = Input(variable.type, slot, variable.name);
      const bool is_parameter = value->kind == Node::kLocal && value->local->io != nullptr;
      local = (is_parameter ? value : Var(value, variable.form, name))->local;
    });
  } else {
    local = NewLocal(Local::kVariable, variable.form, name);
    StageSlot slot;
    slot.Apply(variable.decorations);
    local->is_kept = slot.builtin != spv::BuiltInPointSize;
    Within(instance_->prologue, [&] {
      if (Node* initializer = InitializerOf(variable)) Assign(&local->reference, initializer);
    });
    local->is_mentioned |= instance_->has_returned;
  }
  instance_->captures.Push({&variable, local});
  return local;
}

void Translator::DeclareFunctionVariable(Instruction in) {
  if (in[3] != spv::StorageClassFunction)
    module_.Invalid("a function's variable must have the storage class Function");
  const Type* type = StoreTypeOf(in);
  Pointer* pointer = arena_.New<Pointer>(nullptr, type);
  BindResult(in, {.pointer = pointer});
  // A variable that holds a handle stands for the one that is stored in it.
  if (type->IsHandle()) return;
  const std::string_view name = module_[in[2]].name();
  Local* local = NewLocal(Local::kVariable, forms_.OfValue(type), name);
  // These are what glslang and DXC call the copies that they make of arguments.
  local->is_kept = !name.empty() && name != "param" && !name.starts_with("param.var.");
  pointer->place = &local->reference;
  pointer->form = local->form;
  if (in[4] != 0) Assign(pointer->place, Data(in[4]).node);
}

}  // namespace umber::reader::spirv

// SPDX-License-Identifier: Apache-2.0
//
// Access chains, loads and stores. A form that differs from the value's is read and written a part
// at a time:
//
//   x = u.weights;   →   x = array<f32, 2>(u.weights[0].value, u.weights[1].value);
#include <algorithm>

#include "src/reader/spirv/translate/translator.h"

namespace umber::reader::spirv {
namespace {

// A longer array is copied by a loop.
constexpr uint32_t kMostUnrolledParts = 8;

bool TakesAnyIndex(const Form* form) {
  return form != nullptr && (form->kind == Form::kArray || form->kind == Form::kRaw);
}

}  // namespace

const Pointer& Translator::PointerOf(uint32_t id) {
  const Value& value = ValueOf(id);
  if (value.pointer == nullptr)
    module_.Invalid("an operand must be a pointer, an image or a sampler");
  return *value.pointer;
}

// A literal that is in range, or a local whose value WGSL does not know.
Node* Translator::IndexOf(const Value& index, const Type* object) {
  const ast::Type* shape = index.type->shape;
  if (shape == nullptr || !shape->IsScalar() || !shape->IsInteger())
    module_.Invalid("an index is not an integer");
  if (const Node* node = index.node; node->kind == Node::kLiteral) {
    const int64_t number = node->literal->lanes[0].AsInt();
    const int64_t count = object->count != 0 ? object->count : INT32_MAX;
    const bool is_in_range = number >= 0 && number < count;
    // An override may make an array shorter than this.
    if (is_in_range && (object->count_override == nullptr || number == 0)) return Integer(number);
  }
  const TypeKind scalar = shape->Has(ast::kHas64Bits) ? TypeKind::kU32 : shape->scalar;
  Form* form = forms_.OfValue(Shaped(scalar));
  Node* hidden = Hide(Convert(index.node, shape, scalar), form);
  // The index's type is read from its local, and an operator's result may be stated as any type.
  const Form* own = hidden->kind == Node::kLocal ? hidden->local->form : nullptr;
  return own != nullptr && own->shape == form->shape ? hidden : Let(hidden, form);
}

// For an index that `IndexOf` gave.
Node* Translator::UnsignedIndex(Node* index) {
  return index->kind == Node::kLiteral
             ? Unsigned(static_cast<uint32_t>(index->literal->lanes[0].bits))
             : Convert(index, index->local->form->shape, TypeKind::kU32);
}

void Translator::AccessChain(Instruction in) {
  Pointer* pointer = arena_.New<Pointer>(PointerOf(in[3]));
  for (uint32_t i = 4; i < in.size(); ++i) Enter(*pointer, IndexOf(Data(in[i]), pointer->type));
  const Instruction stated = module_.DefinitionOf(in[1]);
  if (stated.op() != spv::OpTypePointer) module_.Invalid("the result must be a pointer");
  // To decode the type of an array that an override sizes would freeze that override.
  if (pointer->type->count_override == nullptr) CheckType(pointer->type, types_[stated[3]]);
  BindResult(in, {.pointer = pointer});
}

void Translator::Enter(Pointer& pointer, Node* index) {
  const Type* type = pointer.type;
  const bool is_literal = index->kind == Node::kLiteral;
  if (type->kind == Type::kUnsupported) module_.Refuse(type->lack);
  if (type->kind == Type::kSubgroupMatrix) module_.Refuse("the components of a cooperative matrix");
  if (type->kind == Type::kStruct ? !is_literal || type->count == 0
                                  : type->kind != Type::kArray && type->count == 0) {
    module_.Invalid("an index does not fit the type that it is applied to");
  }
  const auto number = static_cast<uint32_t>(is_literal ? index->literal->lanes[0].bits : 0);
  if (pointer.place == nullptr) {
    if (pointer.variable == nullptr || pointer.variable->parts.empty()) {
      module_.Refuse("images or samplers as data");
    }
    if (Variable& element = *pointer.variable->parts[0]; element.array_count) {
      pointer = PointerTo(element);
      if (pointer.place != nullptr) {
        pointer.place = Index(pointer.place, index);
      } else {
        pointer.pending_index = index;
      }
    } else if (is_literal) {
      pointer = PointerTo(*pointer.variable->parts[number]);
    } else if (type->element->IsHandle()) {
      pointer.type = type->element;
      pointer.pending_index = index;
    } else {
      module_.Refuse(
          module_.Lack("a varying index into an array of buffers", Extension::kWgpuBindingArray));
    }
    return;
  }
  if (pointer.IsRaw()) return EnterRaw(pointer, index);
  if (AccessPath* path = pointer.path) {
    const bool is_struct = type->kind == Type::kStruct;
    if (path->parts.empty())
      path->parts = arena_.NewArray<AccessPath*>(is_struct ? type->count : 1);
    AccessPath*& part = path->parts[is_struct ? number : 0];
    if (part == nullptr) part = arena_.New<AccessPath>(path);
    pointer.path = part;
  }
  if (pointer.form->kind != Form::kTransposed) return EnterPart(pointer, index);
  if (pointer.pending_index == nullptr) {
    pointer.pending_index = index;
    pointer.type = type->element;
    return;
  }
  Node* column = std::exchange(pointer.pending_index, nullptr);
  pointer.form = pointer.form->element;
  pointer.type = pointer.form->type;
  EnterPart(pointer, index);
  EnterPart(pointer, column);
}

void Translator::EnterPart(Pointer& pointer, Node* index) {
  const Type* type = pointer.type;
  const bool is_literal = index->kind == Node::kLiteral;
  const auto number = static_cast<uint32_t>(is_literal ? index->literal->lanes[0].bits : 0);
  if (pointer.form->kind == Form::kStruct && !is_literal) {
    // The elements are members here, so the index is applied to a copy.
    if (pointer.variable != nullptr && pointer.variable->global != nullptr &&
        pointer.variable->global->space == AddressSpace::kStorage) {
      module_.Refuse("a varying index into an array whose last element is overlapped");
    }
    Node* copy = Var(Load(pointer), forms_.OfValue(type));
    pointer = {nullptr, type, copy, copy->local->form};
  }
  Form* form = pointer.form;
  pointer.type = type->Part(number);
  if (form->kind == Form::kStruct) {
    Field* field = form->field_of_part[number];
    if (field == nullptr) {
      module_.Refuse(!pointer.type->lack.empty() ? pointer.type->lack
                     : pointer.type->has_narrow
                         ? "8- or 16-bit integers among uniforms or push constants"
                         : "the layout of this member");
    }
    if (!form->is_unwrapped) pointer.place = Member(pointer.place, *field);
    pointer.form = field->form;
  } else if (form->kind == Form::kArray) {
    pointer.place = Index(pointer.place, index);
    pointer.form = form->element;
    if (pointer.form->kind == Form::kPadded) {
      pointer.place = Member(pointer.place, pointer.form->fields[0]);
      pointer.form = pointer.form->element;
    }
  } else {
    pointer.is_component = type->IsVector();
    pointer.place = pointer.is_component && is_literal
                        ? Swizzle(pointer.place, {1, static_cast<uint8_t>(number)})
                        : Index(pointer.place, index);
    pointer.form = forms_.OfValue(pointer.type);
  }
}

void Translator::ForEachPart(const Type* type, absl::FunctionRef<void(Node*)> visit,
                             bool may_loop) {
  if (type->kind == Type::kArray && type->count == 0) module_.Invalid("a runtime array is copied");
  if (!may_loop || type->kind != Type::kArray || type->count <= kMostUnrolledParts) {
    module_.Spend(uint64_t{type->count} * 16);
    for (uint32_t i = 0; i < type->count; ++i) visit(Integer(i));
    return;
  }
  Node* counter = Var(Unsigned(0), forms_.OfValue(ast::kU32Type), "i");
  Compound* loop = NewCompound(Step::kLoop);
  Within(loop->body, [&] {
    AddIf(Not(Binary(Op::kLess, counter, Unsigned(type->count))), [&] { Add(Step::kBreak); });
    visit(counter);
    Compound* continuing = NewCompound(Step::kContinuing);
    Within(continuing->body, [&] { Assign(counter, Binary(Op::kAdd, counter, Unsigned(1))); });
    Append(continuing);
  });
  Append(loop);
}

Node* Translator::Assemble(const Type* type, absl::FunctionRef<Node*(Node*)> part, bool may_loop) {
  Form* form = forms_.OfValue(type);
  if (may_loop && type->kind == Type::kArray && type->count > kMostUnrolledParts) {
    Node* result = Var(Construct(form), form);
    ForEachPart(type, [&](Node* index) { Assign(Index(result, index), part(index)); }, true);
    return result;
  }
  Vector<Node*> parts(arena_);
  ForEachPart(type, [&](Node* index) { parts.Push(part(index)); }, false);
  return Keep(Construct(form, parts.list()), type);
}

Node* Translator::Load(const Pointer& pointer) {
  const Type* type = pointer.type;
  Form* value_form = forms_.OfValue(type);
  Form* form = pointer.form;
  if (form == value_form) {
    if (Node* root = RootOf(pointer.place); root->kind == Node::kLocal)
      root->local->is_mentioned = true;
    return Let(pointer.place, form);
  }
  if (form != nullptr && form->kind == Form::kAtomic) {
    return Let(Builtin(Op::kAtomicLoad, {Unary(Op::kAddressOf, pointer.place)}, Node::kWrites),
               value_form);
  }
  if (form != nullptr && form->kind == Form::kTransposed && pointer.pending_index == nullptr) {
    Node* rows = Load({pointer.variable, form->element->type, pointer.place, form->element});
    return Keep(Builtin(Op::kTranspose, {rows}), type);
  }
  if (Node* value = pointer.IsRaw() ? LoadRaw(pointer) : nullptr) return value;
  const auto load_part = [&](Node* index) {
    Pointer part = pointer;
    Enter(part, index);
    return Load(part);
  };
  return Assemble(type, load_part, TakesAnyIndex(form));
}

void Translator::NoteWrite(const Pointer& pointer) {
  if (pointer.variable == nullptr) {
    if (RootOf(pointer.place)->local->kind == Local::kResult)
      module_.Invalid("it writes read-only memory");
    return;
  }
  if (pointer.variable->storage == spv::StorageClassInput) module_.Invalid("it writes an input");
  if (Global* global = pointer.variable->global) {
    if (global->space == AddressSpace::kStorage && stage_ == Stage::kVertex) {
      module_.Refuse("writes to storage from a vertex shader");
    }
    global->is_written = true;
    instance_->effects |= Node::kWrites;
  }
}

void Translator::Store(const Pointer& pointer, Node* value) {
  const Type* type = pointer.type;
  Form* form = pointer.form;
  if (form == forms_.OfValue(type)) {
    NoteWrite(pointer);
    return Assign(pointer.place, value);
  }
  if (form != nullptr && form->kind == Form::kAtomic) {
    NoteWrite(pointer);
    Add(Step::kEvaluate,
        Builtin(Op::kAtomicStore, {Unary(Op::kAddressOf, pointer.place), value}, Node::kWrites));
    return;
  }
  if (form != nullptr && form->kind == Form::kTransposed && pointer.pending_index == nullptr) {
    const Type* rows = form->element->type;
    return Store({pointer.variable, rows, pointer.place, form->element},
                 Keep(Builtin(Op::kTranspose, {value}), rows));
  }
  if (pointer.IsRaw() && StoreRaw(pointer, value)) return;
  const auto store_part = [&](Node* index) {
    Pointer part = pointer;
    Enter(part, index);
    Store(part, PartOf(value, type, index));
  };
  ForEachPart(type, store_part, TakesAnyIndex(form));
}

void Translator::TranslateLoad(Instruction in) {
  const Pointer& pointer = PointerOf(in[3]);
  const Type* type = pointer.type;
  if (pointer.coordinates != 0 || type->kind == Type::kRayQuery)
    module_.Invalid("this cannot be loaded");
  CheckType(type, types_[in[1]]);
  if (type->IsHandle() || (type->kind == Type::kArray && type->element->IsHandle())) {
    if (pointer.variable == nullptr) module_.Refuse("images or samplers as data");
    return BindResult(in, ValueOf(in[3]));
  }
  // This freezes the size of an array, if that is an override. The next pass has the right type.
  if (type->count_override != nullptr) return SetResult(in, Zero(types_[in[1]]));
  Node* value = uniform_loads_.empty() ? nullptr : UniformLoad(pointer);
  SetResult(in, value != nullptr ? value : Load(pointer));
}

void Translator::TranslateStore(Instruction in) {
  const Pointer& pointer = PointerOf(in[1]);
  const bool stores_data = in.op() == spv::OpStore && !pointer.type->IsHandle();
  CheckType(pointer.type, stores_data ? Data(in[2]).type : PointerOf(in[2]).type);
  if (pointer.type->IsHandle()) {
    const Value& handle = ValueOf(in[2]);
    const Variable* variable = PointerOf(in[2]).variable;
    if (pointer.variable != nullptr &&
        (pointer.variable != variable || pointer.pending_index != nullptr)) {
      module_.Refuse("a variable that holds different images or samplers");
    }
    return Bind(in[1], handle);
  }
  Node* value = in.op() == spv::OpStore ? Data(in[2]).node : Load(PointerOf(in[2]));
  if (const Variable* variable = pointer.variable; variable != nullptr && variable->is_captured) {
    StageSlot slot;
    slot.Apply(variable->decorations);
    double lanes[4];
    if (slot.builtin == spv::BuiltInPointSize && !(LanesOf(value, lanes) && lanes[0] == 1)) {
      WarnOnce("PointSize is dropped: points are one pixel wide in WebGPU");
    }
  }
  if (pointer.type->count_override == nullptr || in.op() != spv::OpStore) Store(pointer, value);
}

void Translator::ArrayLength(Instruction in) {
  Pointer pointer = PointerOf(in[3]);
  if (in[4] >= pointer.type->members.size()) module_.Invalid("the struct has no such member");
  Enter(pointer, Integer(in[4]));
  if (pointer.place == nullptr) module_.Invalid("the operand is not a buffer");
  if (pointer.IsRaw()) return SetResult(in, RawLength(pointer), TypeKind::kU32);
  SetResult(in, Builtin(Op::kArrayLength, {Unary(Op::kAddressOf, pointer.place)}), TypeKind::kU32);
}

}  // namespace umber::reader::spirv

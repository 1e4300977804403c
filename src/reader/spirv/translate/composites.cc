// SPDX-License-Identifier: Apache-2.0
//
// Making composites and taking them apart. Components are traced to where they came from, so that
// SPIR-V's single steps become swizzles:
//
//   vec4f(v.x, v.y, v.z, 1.0)   →   vec4f(v, 1.0)
#include <algorithm>

#include "src/reader/spirv/translate/translator.h"

namespace umber::reader::spirv {
namespace {

// An insertion into something with no more parts than this makes a new value from the others.
constexpr uint32_t kMostRebuiltParts = 8;

}  // namespace

void Translator::ComponentsOf(Node* node, const ast::Type* shape, Component* components) {
  if (shape->columns != 1) module_.Invalid("an operand must be a scalar or a vector");
  if (node->kind == Node::kLocal && node->local->components != nullptr &&
      node->local->form->shape == shape) {
    std::copy_n(node->local->components, shape->rows, components);
    return;
  }
  const bool is_constant = node->kind == Node::kConstruct && shape->rows > 1 &&
                           node->form->shape == shape &&
                           (node->count == 0 || node->count == shape->rows ||
                            (node->count == 1 && node->operand()->kind == Node::kLiteral &&
                             node->operand()->literal->type->scalar == shape->scalar));
  for (uint8_t i = 0; i < shape->rows; ++i) {
    components[i] = !is_constant       ? Component{node, shape->rows, i}
                    : node->count == 0 ? Component{Splat(ScalarOf(shape), 0)}
                                       : Component{node->operand(node->count == 1 ? 0 : i)};
  }
}

Node* Translator::Gather(TypeKind scalar, List<Component> components) {
  const auto width = static_cast<uint32_t>(components.size());
  const bool is_splat = IsSplat(components);
  Node* runs[4];
  uint32_t count = 0;
  for (uint32_t i = 0; i < (is_splat ? 1 : width);) {
    const Component& first = components[i];
    ast::Swizzle swizzle;
    bool is_whole = true;
    do {
      is_whole &= components[i].index == swizzle.count;
      swizzle.Add(components[i].index);
    } while (++i < width && !is_splat && first.width != 1 && components[i].whole == first.whole);
    runs[count++] =
        is_whole && swizzle.count == first.width ? first.whole : Swizzle(first.whole, swizzle);
  }
  const ast::Type* shape = Shaped(scalar, width);
  const bool is_one_run = count == 1 && (width == 1 || !is_splat);
  if (is_one_run && runs[0] == components[0].whole) return runs[0];
  Node* result =
      Keep(is_one_run ? runs[0] : Construct(forms_.OfValue(shape), {runs, count}), shape);
  if (result->kind == Node::kLocal) result->local->components = arena_.Copy(components).data();
  return result;
}

// `index` is a literal that is in range, or else `type` is not a struct.
Node* Translator::PartOf(Node* whole, const Type* type, Node* index) {
  if (index->kind != Node::kLiteral) return Let(Index(whole, index), forms_.OfValue(type->element));
  const auto number = static_cast<uint32_t>(index->literal->lanes[0].bits);
  if (type->IsVector()) {
    Component components[4];
    ComponentsOf(whole, type->shape, components);
    return Gather(type->shape->scalar, {components + number, 1});
  }
  const Node* origin = Origin(whole);
  if (origin->kind == Node::kConstruct && origin->count == 0) return Zero(type->Part(number));
  if (origin->kind == Node::kConstruct && origin->count == type->count)
    return origin->operand(number);
  return Keep(type->kind == Type::kStruct
                  ? Member(whole, *forms_.OfValue(type)->field_of_part[number])
                  : Index(whole, index),
              type->Part(number));
}

// SPIR-V adds and subtracts matrices a column at a time. Null if `columns` are anything else.
Node* Translator::SumOfMatrices(Form* form, List<Node*> columns) {
  Node* matrices[2] = {};
  Op op = Op::kNone;
  for (size_t i = 0; i < columns.size(); ++i) {
    const Node* column = Origin(columns[i]);
    if (column->kind != Node::kBinary || (i != 0 && column->op != op)) return nullptr;
    op = column->op;
    for (const size_t side : {0U, 1U}) {
      const Node* part = Origin(column->operand(side));
      if (part->kind != Node::kIndex || part->operand(1)->kind != Node::kLiteral ||
          part->operand(1)->literal->lanes[0].bits != i) {
        return nullptr;
      }
      Node* matrix = part->operand();
      if (matrix->kind != Node::kLocal || matrix->local->form != form) return nullptr;
      if (std::exchange(matrices[side], matrix) != matrix && i != 0) return nullptr;
    }
  }
  return op == Op::kAdd || op == Op::kSubtract ? Unfolded(Binary(op, matrices[0], matrices[1]))
                                               : nullptr;
}

void Translator::ConstructComposite(Instruction in) {
  const Type* type = types_[in[1]];
  Form* form = forms_.OfValue(type);
  if (!type->IsVector()) {
    if (type->count != in.size() - 3) module_.Invalid("it has the wrong number of parts");
    const std::span<Node*> parts = arena_.NewArray<Node*>(type->count);
    for (uint32_t i = 0; i < type->count; ++i) parts[i] = Data(in[3 + i]).node;
    Node* sum = type->kind == Type::kNumeric ? SumOfMatrices(form, parts) : nullptr;
    return SetResult(in, sum != nullptr ? sum : Construct(form, parts));
  }
  Component components[8];
  uint32_t count = 0;
  for (uint32_t i = 3; i < in.size() && count <= type->count; ++i) {
    const Value& part = Numeric(in[i]);
    ComponentsOf(part.node, part.type->shape, components + count);
    count += part.type->shape->rows;
  }
  if (count != type->count) module_.Invalid("it has the wrong number of components");
  SetResult(in, Gather(type->shape->scalar, {components, count}));
}

void Translator::Extract(Instruction in) {
  const Value& whole = ValueOf(in[3]);
  if (whole.pointer != nullptr && whole.pointer->place == nullptr) {
    Pointer* element = arena_.New<Pointer>(*whole.pointer);
    if (in[4] >= element->type->count) module_.Invalid("an index is out of range");
    Enter(*element, Integer(in[4]));
    return BindResult(in, {.pointer = element});
  }
  Node* node = Data(in[3]).node;
  const Type* type = whole.type;
  for (uint32_t i = 4; i < in.size(); ++i) {
    if (type->kind == Type::kSubgroupMatrix)
      module_.Refuse("the components of a cooperative matrix");
    if (in[i] >= type->count) module_.Invalid("an index is out of range");
    node = PartOf(node, type, Integer(in[i]));
    type = type->Part(in[i]);
  }
  CheckType(type, types_[in[1]]);
  SetResult(in, node);
}

Node* Translator::Replaced(Node* whole, const Type* type, List<uint32_t> indices, Node* part) {
  if (indices.empty()) return part;
  const uint32_t number = indices[0];
  if (number >= type->count) module_.Invalid("an index is out of range");
  Node* index = Integer(number);
  if (indices.size() > 1) {
    part = Replaced(PartOf(whole, type, index), type->Part(number), indices.subspan(1), part);
  }
  if (type->IsVector()) {
    Component components[4];
    ComponentsOf(whole, type->shape, components);
    ComponentsOf(part, type->element->shape, components + number);
    return Gather(type->shape->scalar, {components, type->count});
  }
  if (body_ == nullptr || type->count <= kMostRebuiltParts) {
    const auto part_at = [&](Node* each) {
      return each->literal->lanes[0].bits == number ? part : PartOf(whole, type, each);
    };
    return Assemble(type, part_at, false);
  }
  Form* form = forms_.OfValue(type);
  Node* copy = Var(whole, form);
  Assign(
      type->kind == Type::kStruct ? Member(copy, *form->field_of_part[number]) : Index(copy, index),
      part);
  return copy;
}

void Translator::InsertDynamically(Instruction in) {
  const Value& vector = Numeric(in[3]);
  Node* index = IndexOf(Data(in[5]), vector.type);
  Node* copy = Var(vector.node, forms_.OfValue(vector.type));
  Assign(Index(copy, index), Data(in[4]).node);
  SetResult(in, copy);
}

void Translator::Shuffle(Instruction in) {
  const ast::Type* shape = ResultShape(in);
  const Value& first = Numeric(in[3]);
  const Value& second = Numeric(in[4]);
  Component sources[8];
  ComponentsOf(first.node, first.type->shape, sources);
  ComponentsOf(second.node, second.type->shape, sources + first.type->shape->rows);
  const uint32_t count = first.type->shape->rows + second.type->shape->rows;
  Component components[4];
  for (uint32_t i = 0; i < shape->rows; ++i) {
    const uint32_t index = in[5 + i];
    if (index >= count && index != UINT32_MAX) module_.Invalid("a component is out of range");
    components[i] = index < count ? sources[index] : Component{Splat(ScalarOf(shape), 0)};
  }
  SetResult(in, Gather(shape->scalar, {components, shape->rows}));
}

void Translator::Select(Instruction in) {
  Node* condition = Numeric(in[3]).node;
  const Value& accepted = Data(in[4]);
  Node* rejected = Data(in[5]).node;
  if (const ast::Type* shape = accepted.type->shape; shape != nullptr && shape->columns == 1) {
    return SetResult(in, Builtin(Op::kSelect, {rejected, accepted.node, condition}));
  }
  Node* result = Var(rejected, forms_.OfValue(accepted.type));
  AddIf(condition, [&] { Assign(result, accepted.node); });
  SetResult(in, result);
}

Node* Translator::CopyLogically(Node* value, const Type* from, const Type* to) {
  if (AreAlike(from, to)) return value;
  if (from->kind != to->kind || from->count != to->count || from->kind == Type::kNumeric) {
    module_.Invalid("the two types do not match");
  }
  const auto part = [&](Node* index) {
    const auto number =
        static_cast<uint32_t>(index->kind == Node::kLiteral ? index->literal->lanes[0].bits : 0);
    return CopyLogically(PartOf(value, from, index), from->Part(number), to->Part(number));
  };
  return Assemble(to, part, true);
}

}  // namespace umber::reader::spirv

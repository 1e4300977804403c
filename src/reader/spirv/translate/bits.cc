// SPDX-License-Identifier: Apache-2.0
//
// Values as bits. An 8- or 16-bit integer is held in 32 bits, extended as its own type says, and is
// cut back after each operation that could leave its range:
//
//   OpIAdd %uchar %a %b   →   (a + b) & 255u
//   OpIAdd %char %a %b    →   extractBits(a + b, 0u, 8u)
#include <algorithm>

#include "src/reader/spirv/translate/translator.h"

namespace umber::reader::spirv {

Node* Translator::Narrowed(Node* node, const ast::Type* shape, uint32_t bits) {
  return shape->IsSigned() ? Builtin(Op::kExtractBits, {node, Unsigned(0), Unsigned(bits)})
                           : Binary(Op::kAnd, node, Splat(shape, (1U << bits) - 1));
}

// For two shapes of one size.
Node* Translator::Reinterpret(Node* node, const ast::Type* from, const ast::Type* to) {
  if (from == to || (from->IsInteger() && to->IsInteger() && from->rows == to->rows))
    return Convert(node, from, to->scalar);
  Node* result = NewNode(Node::kBitcast, Op::kNone, {node});
  result->form = forms_.OfValue(to);
  return to->IsFloat() ? Unfolded(result) : result;
}

// The bits past the end of the value are 0.
Words Translator::ToWords(Node* value, const Type* type) {
  const ast::Type* shape = type->shape;
  const uint32_t bits = type->ComponentBits();
  Words words = {.count = (bits * shape->rows + 31) / 32};
  Component parts[4];
  if (type->narrow_bits == 0) {
    if (bits == 16 && shape->rows % 2 != 0) {
      shape = Shaped(shape->scalar, shape->rows + 1U);
      value = Construct(forms_.OfValue(shape), {value, Splat(ScalarOf(shape), 0)});
    }
    const ast::Type* own = Shaped(TypeKind::kU32, words.count);
    ComponentsOf(Keep(Reinterpret(value, shape, own), own), own, parts);
    for (uint32_t i = 0; i < words.count; ++i)
      words.items[i] = Gather(TypeKind::kU32, {parts + i, 1});
    return words;
  }
  const ast::Type* own = WithScalar(shape, TypeKind::kU32);
  if (shape != own) value = Narrowed(Convert(value, shape, TypeKind::kU32), own, bits);
  if (bits == 8 && shape->rows == 4) return {{Builtin(Op::kPack4xU8, {value})}, 1};
  ComponentsOf(Keep(value, own), own, parts);
  for (uint32_t i = 0; i < shape->rows; ++i) {
    Node* part = Gather(TypeKind::kU32, {parts + i, 1});
    Node*& word = words.items[i * bits / 32];
    const uint32_t shift = i * bits % 32;
    word = shift == 0 ? part : Binary(Op::kOr, word, Binary(Op::kShiftLeft, part, Unsigned(shift)));
  }
  return words;
}

// The bits past the end of the value must be 0.
Node* Translator::FromWords(Words words, const Type* type) {
  const ast::Type* shape = type->shape;
  const uint32_t bits = type->ComponentBits();
  const auto first = [&](Node* vector, uint32_t width) {
    if (width == shape->rows) return vector;
    const ast::Type* own = Shaped(shape->scalar, width);
    Component parts[4];
    ComponentsOf(Keep(vector, own), own, parts);
    return Gather(shape->scalar, {parts, shape->rows});
  };
  if (type->narrow_bits == 0) {
    const ast::Type* own = Shaped(TypeKind::kU32, words.count);
    Node* all = words.count == 1 ? words.items[0]
                                 : Construct(forms_.OfValue(own), {words.items, words.count});
    const uint32_t width = words.count * 32 / bits;
    return first(Reinterpret(all, own, Shaped(shape->scalar, width)), width);
  }
  if (shape == ast::kU32Type) return words.items[0];
  if (bits == 8 && !shape->IsScalar())
    return first(Builtin(shape->IsSigned() ? Op::kUnpack4xI8 : Op::kUnpack4xU8, {words.items[0]}),
                 4);
  Node* parts[4];
  for (uint32_t i = 0; i < shape->rows; ++i) {
    Node*& word = words.items[i * bits / 32];
    word = Keep(word, ast::kU32Type);
    parts[i] = Builtin(Op::kExtractBits, {Convert(word, ast::kU32Type, shape->scalar),
                                          Unsigned(i * bits % 32), Unsigned(bits)});
  }
  return shape->IsScalar() ? parts[0] : Construct(forms_.OfValue(shape), {parts, shape->rows});
}

void Translator::Bitcast(Instruction in) {
  const ast::Type* to = ResultShape(in);
  const Type* type = types_[in[1]];
  const Value& value = Numeric(in[3]);
  const ast::Type* from = value.type->shape;
  if (to->columns != 1 || from->columns != 1 || to->IsBool() || from->IsBool())
    module_.Invalid("only numbers and their vectors have bits");
  if (type->ComponentBits() * to->rows != value.type->ComponentBits() * from->rows)
    module_.Invalid("the two types differ in size");
  if (type->narrow_bits != value.type->narrow_bits)
    return SetResult(in, FromWords(ToWords(value.node, value.type), type));
  Node* result = Reinterpret(value.node, from, to);
  SetResult(in, type->narrow_bits != 0 ? Narrowed(result, to, type->narrow_bits) : result);
}

}  // namespace umber::reader::spirv

// SPDX-License-Identifier: Apache-2.0
//
// A storage buffer that no WGSL type can describe is an array of words: one that holds 8- or 16-bit
// integers, or that a shader sees as several variables. Each access works out its own offset:
//
//   struct Block { float16_t d; uint8_t q[16]; } blocks[];   x = blocks[i].q[1];
//   →   let at = i * 18u + 3u;  x = extractBits(blocks[at / 4u], at % 4u * 8u, 8u);
//
// Another invocation may own the rest of a word, so a store to a part of one is atomic.
#include <numeric>

#include "src/ast/declaration.h"
#include "src/reader/spirv/translate/translator.h"

namespace umber::reader::spirv {
namespace {

// Whether the pointer is to a scalar or vector that fills whole words, or lies within one.
bool IsOnePiece(const Pointer& pointer) {
  const Type* type = pointer.type;
  if (type->shape == nullptr || type->shape->columns != 1) return false;
  if (type->shape->IsScalar()) return true;
  const RawPlace& raw = pointer.raw;
  const uint32_t size = type->ComponentBits() / 8 * type->count;
  return !raw.is_row_major && size <= 16 && (size | raw.offset | raw.unit) % 4 == 0;
}

}  // namespace

// Notes that the entry point uses this storage buffer.
void Translator::ClaimBinding(Variable& variable) {
  if (variable.buffer == nullptr) {
    Buffer*& buffer = buffers_[ast::BindingKey(variable.binding)];
    if (buffer == nullptr) buffer = arena_.New<Buffer>();
    variable.buffer = buffer;
  }
  Buffer& buffer = *variable.buffer;
  const bool is_claimed = std::exchange(buffer.entry_point, entry_point_) == entry_point_;
  const bool is_aliased = std::exchange(buffer.user, &variable) != &variable && is_claimed;
  if ((is_aliased || variable.type->has_narrow) && !std::exchange(buffer.is_raw, true))
    is_stale_ |= buffer.typed_in == pass_;
  if (!buffer.is_raw) buffer.typed_in = pass_;
}

void Translator::DeclareRawBuffer(Variable& variable) {
  Buffer& buffer = *variable.buffer;
  if (std::exchange(buffer.declared_in, pass_) != pass_) {
    Type* type = arena_.New<Type>(Type::kArray);
    type->element = types_.Numeric(ast::kU32Type);
    AccessPath element = {.is_atomic = true};
    AccessPath* parts[] = {&element};
    const AccessPath path = {.parts = parts, .is_atomic = buffer.is_atomic};
    std::string_view name = variable.name;
    if (name.empty() && variable.type->members.size() == 1) name = variable.type->members[0].name;
    Global* global = buffer.global = NewGlobal(
        Global::kVariable, forms_.OfVariable(type, {}, &path), name.empty() ? "data" : name);
    global->word = module_.OffsetOf(variable.definition);
    global->space = AddressSpace::kStorage;
    global->binding = variable.binding;
    if (variable.index != 0) global->split_from = variable.whole->binding;
  }
  variable.global = buffer.global;
  variable.form = arena_.New<Form>(Form::kRaw);
}

Node* Translator::Scaled(Node* index, uint32_t factor, uint32_t addend) {
  if (index == nullptr) return Unsigned(addend);
  if (factor != 1) index = Binary(Op::kMultiply, index, Unsigned(factor));
  return addend != 0 ? Binary(Op::kAdd, index, Unsigned(addend)) : index;
}

void Translator::EnterRaw(Pointer& pointer, Node* index) {
  const Type* type = pointer.type;
  RawPlace& raw = pointer.raw;
  const bool is_literal = index->kind == Node::kLiteral;
  const auto number = static_cast<uint32_t>(is_literal ? index->literal->lanes[0].bits : 0);
  pointer.type = type->Part(number);
  if (type->kind == Type::kStruct) {
    const StructMember& member = type->members[number];
    raw.offset += member.offset;
    raw.matrix_stride = member.matrix_stride;
    raw.is_row_major = member.is_row_major && member.matrix_stride != 0;
    return;
  }
  const uint32_t stride = type->kind == Type::kArray             ? type->array_stride
                          : type->IsVector() == raw.is_row_major ? raw.matrix_stride
                                                                 : type->ComponentBits() / 8;
  if (stride == 0) module_.Invalid("an array or matrix in a buffer has no stride");
  raw.offset += number * stride;
  if (is_literal) return;
  const uint32_t unit = std::gcd(raw.unit, stride);
  Node* units = Scaled(UnsignedIndex(index), stride / unit);
  if (pointer.pending_index != nullptr)
    units = Binary(Op::kAdd, Scaled(pointer.pending_index, raw.unit / unit), units);
  pointer.pending_index = Keep(units, ast::kU32Type);
  raw.unit = unit;
}

// For a pointer that is known to be a constant distance from the start of a word.
Node* Translator::RawWord(const Pointer& pointer, uint32_t later) {
  const RawPlace& raw = pointer.raw;
  return Index(pointer.place, Scaled(pointer.pending_index, raw.unit / 4, raw.offset / 4 + later));
}

// The word that holds a scalar of fewer than 32 bits, and the bit at which that starts.
std::pair<Node*, Node*> Translator::RawField(const Pointer& pointer) {
  const RawPlace& raw = pointer.raw;
  if (raw.unit % 4 == 0) return {RawWord(pointer), Unsigned(raw.offset % 4 * 8)};
  Node* at = Keep(Scaled(pointer.pending_index, raw.unit, raw.offset), ast::kU32Type);
  return {Index(pointer.place, Keep(Binary(Op::kDivide, at, Unsigned(4)), ast::kU32Type)),
          Keep(Scaled(Binary(Op::kRemainder, at, Unsigned(4)), 8), ast::kU32Type)};
}

void Translator::MakeAtomic(Buffer& buffer) { is_stale_ |= !std::exchange(buffer.is_atomic, true); }

// Returns how many bits the scalar or vector has.
uint32_t Translator::CheckRawAccess(const Pointer& pointer) {
  const ast::Type* shape = pointer.type->shape;
  if (shape->IsBool()) module_.Invalid("a buffer holds a boolean");
  const uint32_t bits = pointer.type->ComponentBits() * shape->rows;
  if ((pointer.raw.offset | pointer.raw.unit) % std::min(bits / 8, 4U) != 0)
    module_.Refuse("a scalar that is not aligned");
  return bits;
}

// Null if it must be loaded a part at a time.
Node* Translator::LoadRaw(const Pointer& pointer) {
  if (!IsOnePiece(pointer)) return nullptr;
  const auto load = [&](Node* word) {
    if (pointer.variable->buffer->is_atomic)
      word = Builtin(Op::kAtomicLoad, {Unary(Op::kAddressOf, word)}, Node::kWrites);
    return Let(word, forms_.OfValue(ast::kU32Type));
  };
  const uint32_t bits = CheckRawAccess(pointer);
  Words words = {.count = (bits + 31) / 32};
  if (bits >= 32) {
    for (uint32_t i = 0; i < words.count; ++i) words.items[i] = load(RawWord(pointer, i));
    return Keep(FromWords(words, pointer.type), pointer.type);
  }
  const auto [word, shift] = RawField(pointer);
  const ast::Type* shape = pointer.type->shape;
  Node* whole =
      Convert(load(word), ast::kU32Type, shape->IsFloat() ? TypeKind::kU32 : shape->scalar);
  Node* field = words.items[0] = Builtin(Op::kExtractBits, {whole, shift, Unsigned(bits)});
  return Keep(shape->IsFloat() ? FromWords(words, pointer.type) : field, pointer.type);
}

// False if it must be stored a part at a time.
bool Translator::StoreRaw(const Pointer& pointer, Node* value) {
  if (!IsOnePiece(pointer)) return false;
  NoteWrite(pointer);
  Buffer& buffer = *pointer.variable->buffer;
  const auto update = [&](Op op, Node* word, Node* operand) {
    Add(Step::kEvaluate, Builtin(op, {Unary(Op::kAddressOf, word), operand}, Node::kWrites));
  };
  const uint32_t bits = CheckRawAccess(pointer);
  const Words words = ToWords(value, pointer.type);
  if (bits >= 32) {
    for (uint32_t i = 0; i < words.count; ++i) {
      Node* word = RawWord(pointer, i);
      buffer.is_atomic ? update(Op::kAtomicStore, word, words.items[i])
                       : Assign(word, words.items[i]);
    }
    return true;
  }
  MakeAtomic(buffer);
  const auto [word, shift] = RawField(pointer);
  Node* mask = Binary(Op::kShiftLeft, Unsigned((1U << bits) - 1), shift);
  update(Op::kAtomicAnd, word, Unary(Op::kComplement, mask));
  update(Op::kAtomicOr, word, Binary(Op::kShiftLeft, words.items[0], shift));
  return true;
}

// `array` is a member of the buffer's struct.
Node* Translator::RawLength(const Pointer& array) {
  const uint32_t stride = array.type->array_stride;
  if (stride == 0) module_.Invalid("an array or matrix in a buffer has no stride");
  const uint32_t unit = std::gcd(4U, stride | array.raw.offset);
  Node* size = Scaled(Builtin(Op::kArrayLength, {Unary(Op::kAddressOf, array.place)}), 4 / unit);
  if (array.raw.offset != 0) size = Binary(Op::kSubtract, size, Unsigned(array.raw.offset / unit));
  return stride != unit ? Binary(Op::kDivide, size, Unsigned(stride / unit)) : size;
}

}  // namespace umber::reader::spirv

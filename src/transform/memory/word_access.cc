// SPDX-License-Identifier: Apache-2.0
//
// Turns a place into a byte offset, in memory whose layout the target cannot declare: buffer
// views, immediates, uniforms that are not std140, and byte-address buffers.
//
//   var<uniform> u: array<mat2x2f, 4>;   =>   var<uniform> u: array<vec4u, 4>;
//   u[i][1]                                   bitcast<vec2f>(u[i].zw)
//
// Composites have been split already, so each access is of a scalar, a vector or an atomic.

#include "src/transform/representation.h"

#include <algorithm>
#include <bit>

#include "src/transform/order.h"
#include "src/transform/transform.h"

namespace umber::transform {
namespace {

// The sum of a constant and of `index * stride` terms, in bytes.
struct ByteOffset {
  struct Term {
    const Expression* index;
    uint64_t stride;
  };

  const ast::ModuleVariable* variable = nullptr;
  const Expression* array = nullptr;  // The words or bytes that it counts from.
  List<Term> terms;
  uint64_t constant = 0;
  uint64_t alignment = 16;  // Of the terms.
};

constexpr const Type* kWordPair = ast::Shaped(TypeKind::kU32, 2);

class WordAccess final : public Transform {
 public:
  explicit WordAccess(Context& shared) : Transform(shared), terms_(shared.arena) {
    Want({Op::kModuleVariable});
  }

  void RewriteVariable(ast::ModuleVariable& variable) override {
    CheckOffset(variable);
    switch (variable.representation) {
      case ast::Representation::kTyped: return;
      case ast::Representation::kInImmediates: Context::Drop(variable); break;
      case ast::Representation::kBytes: WantAll(kAtomicOps); break;
      case ast::Representation::kWords: variable.type = WordsOf(variable); break;
    }
    WantInSharedMemory({Op::kLoad, Op::kStore});
    if (variable.representation == ast::Representation::kWords) {
      Want({Op::kSubgroupMatrixLoad, Op::kSubgroupMatrixStore});
    }
  }

  const Expression* RewriteExpression(const Expression& expression) override {
    const bool is_load = expression.op == Op::kLoad;
    const Expression* place =
        is_load ? expression.As<ast::Unary>().operand : expression.As<ast::Call>().arguments[0];
    if (!NeedsWords(place, context.steps)) return nullptr;
    if (kMatrixOps.Has(expression.op)) {
      // The target that has byte-address buffers has no subgroup matrices, and refuses them later.
      return IsByteAddressed(RootOf(place)) ? nullptr : MatrixInWords(expression.As<ast::Call>());
    }
    if (!IsByteAddressed(RootOf(place))) return Load(place);
    if (is_load) return b.Load(AtOffset(place));
    const std::span<const Expression*> arguments =
        context.arena.Copy(expression.As<ast::Call>().arguments);
    arguments[0] = AtOffset(place);
    return b.Rebuild(expression, ast::Expressions(arguments));
  }

  bool RewriteStatement(const ast::Statement& statement) override {
    const auto& store = statement.As<ast::Assign>();
    if (!NeedsWords(store.target, context.steps)) return false;
    if (IsByteAddressed(RootOf(store.target))) {
      b.Store({AtOffset(store.target), store.value});
    } else {
      Store(store.target, store.value);
    }
    return true;
  }

 private:
  // To ignore a dynamic offset would be to read the wrong bytes.
  void CheckOffset(const ast::ModuleVariable& variable) {
    if (context.capabilities.offsets_buffers) return;
    const bool is_storage = variable.space == AddressSpace::kStorage;
    if (is_storage ? context.capabilities.byte_addressed_storage
                   : variable.space != AddressSpace::kUniform) {
      return;
    }
    if (variable.source != nullptr &&
        context.immediates.IsListed(HiddenKind::kBufferOffset, variable.source->binding)) {
      context.diagnostics.Error(variable.span, "invalid-option",
                                "'{}' cannot have a hidden buffer offset: only MSL's buffers and "
                                "HLSL's storage buffers can",
                                variable.name);
    }
  }

  // The array that stands for the variable.
  const Type* WordsOf(const ast::ModuleVariable& variable) const {
    const Type* type = ResourceOf(variable.type);
    const Type* unit = UnitOf(variable);
    const uint64_t count =
        type->Has(ast::kRuntimeSized) ? 0 : ast::RoundUp(unit->size, type->size) / unit->size;
    ast::TypeTable& types = context.lowered.types;
    const Type* words = types.Array(unit, static_cast<uint32_t>(count));
    return type == variable.type ? words : types.BindingArray(words, variable.type->count);
  }

  const Type* UnitOf(const ast::ModuleVariable& variable) const {
    const bool is_uniform = variable.space == AddressSpace::kUniform;
    // The stride of an array in std140 is 16 bytes.
    if (is_uniform && context.capabilities.uniform_layout != UniformLayout::kAny) {
      return ast::Shaped(TypeKind::kU32, 4);
    }
    // Unlike a storage binding, a uniform one may end in half a word.
    if (is_uniform && variable.type->size % 4 != 0) return ast::kF16Type;
    // Storing half of a word would race with the invocation that stores the other half.
    return CanWrite(variable.access) && context.lowered.source.enabled.Has(Extension::kF16)
               ? ast::kF16Type
               : ast::kU32Type;
  }

  void AddTerm(ByteOffset& offset, const Expression* index, uint64_t stride) {
    index = b.Convert(TypeKind::kU32, index);
    if (const ast::Value* known = ValueOf(index)) {
      offset.constant += known->lanes[0].bits * stride;
      return;
    }
    terms_.Push({index, stride});
    offset.alignment = std::min(offset.alignment, uint64_t{1} << std::countr_zero(stride));
  }

  ByteOffset OffsetOf(const Expression* place) {
    ByteOffset offset;
    const Expression* element = nullptr;  // Of a binding array: the buffer that it lies in.
    const size_t mark = terms_.size();
    for (const Expression* parent = nullptr; (parent = ParentOf(place)) != nullptr;
         place = parent) {
      if (IsBindingElement(place)) {
        element = place;
      } else if (place->op == Op::kIndex) {
        AddTerm(offset, place->As<ast::Index>().index, parent->type->stride());
      } else if (place->op == Op::kMember) {
        offset.constant += parent->type->AsStruct().members[place->As<ast::Member>().index].offset;
      } else if (place->op == Op::kSwizzle) {
        offset.constant += place->As<ast::Member>().swizzle[0] * place->type->size;
      } else if (const Expression* bytes = place->As<ast::Call>().arguments[1];
                 ValueOf(bytes) != nullptr) {
        AddTerm(offset, bytes, 1);
      } else {
        AddTerm(offset, Quotient(bytes, place->type->align), place->type->align);
      }
    }
    if (terms_.size() != mark) {
      std::reverse(terms_.begin() + mark, terms_.end());
      offset.terms = terms_.Take(mark);
    }
    offset.variable = &place->As<ast::Identifier>().declaration->As<ast::ModuleVariable>();
    offset.array = element != nullptr ? b.Retyped(element) : ArrayOf(place, *offset.variable);
    if (place->space == AddressSpace::kImmediate)
      offset.constant += context.options.immediate_offset;
    return offset;
  }

  const Expression* Quotient(const Expression* value, uint64_t divisor) {
    if (const ast::Value* known = ValueOf(value)) return b.U32(known->lanes[0].bits / divisor);
    return divisor == 1 ? value : b.Binary(Op::kDivide, {value, b.U32(divisor)}, kProvenSafe);
  }
  const Expression* Remainder(const Expression* value, uint64_t divisor) {
    if (const ast::Value* known = ValueOf(value)) return b.U32(known->lanes[0].bits % divisor);
    return b.Binary(Op::kRemainder, {value, b.U32(divisor)}, kProvenSafe);
  }
  const Expression* Plus(const Expression* value, uint64_t more) {
    if (const ast::Value* known = ValueOf(value)) return b.U32(known->lanes[0].bits + more);
    return more == 0 ? value : b.Binary(Op::kAdd, {value, b.U32(more)});
  }
  const Expression* AtMost(const Expression* value, uint64_t most) {
    if (const ast::Value* known = ValueOf(value))
      return b.U32(std::min(known->lanes[0].bits, most));
    return b.Builtin(Op::kMin, {value, b.U32(most)});
  }

  // The offset in units of `unit` bytes, rounded down.
  const Expression* InUnits(const ByteOffset& offset, uint64_t unit) {
    if (unit > offset.alignment)
      return Quotient(InUnits(offset, offset.alignment), unit / offset.alignment);
    const Expression* sum = nullptr;
    for (const auto& [index, stride] : offset.terms) {
      const Expression* term =
          stride == unit ? index : b.Binary(Op::kMultiply, {index, b.U32(stride / unit)});
      sum = sum == nullptr ? term : b.Binary(Op::kAdd, {sum, term});
    }
    return Plus(sum != nullptr ? sum : b.U32(0), offset.constant / unit);
  }

  // The indices of a typed place are in range. A view may lie anywhere.
  bool NeedsClamp(const ast::ModuleVariable& variable) const {
    return variable.source != nullptr && variable.source->type->Is(TypeKind::kBuffer) &&
           !context.options.disable_robustness;
  }

  const Expression* AtOffset(const Expression* place) {
    const ByteOffset offset = OffsetOf(place);
    const Expression* name = offset.array;
    const Expression* bytes = InUnits(offset, 1);
    if (NeedsClamp(*offset.variable)) {
      const Expression* size = b.Builtin(
          Op::kMax, {b.Builtin(Op::kBufferSize, ast::kU32Type, {name}), b.U32(place->type->size)});
      const Expression* last = b.Binary(Op::kSubtract, {size, b.U32(place->type->size)});
      bytes = b.Builtin(
          Op::kMin,
          {bytes, b.Binary(Op::kAnd, {last, b.U32(~(ast::ScalarOf(place->type)->align - 1))})});
    }
    const ast::ModuleVariable* source = offset.variable->source;
    if (source != nullptr &&
        context.immediates.IsListed(HiddenKind::kBufferOffset, source->binding)) {
      bytes = b.Binary(
          Op::kAdd, {bytes, context.immediates.Read(HiddenKind::kBufferOffset, source->binding)});
    }
    return b.Reinterpret(Op::kAtOffset, place->type, {name, bytes});
  }

  const Expression* ArrayOf(const Expression* name, const ast::ModuleVariable& variable) {
    if (variable.representation == ast::Representation::kInImmediates)
      return context.immediates.Place();
    return name->type == variable.type ? name : b.Name(&variable);
  }

  const Expression* Element(const ByteOffset& offset, const Expression* index) {
    const ast::ModuleVariable& variable = *offset.variable;
    const Expression* array = offset.array;
    const uint32_t count = array->type->count;
    if (!NeedsClamp(variable)) return b.Index({array, index}, kProvenSafe);
    if (count != 0) return b.Index({array, AtMost(index, count - 1)}, kProvenSafe);
    const Expression* last = b.LastIndex(b.Builtin(Op::kArrayLength, ast::kU32Type, {array}));
    return b.Index({array, b.Builtin(Op::kMin, {index, last})}, kProvenSafe);
  }

  // The array's last vector may reach past the binding. A device that checks bounds may then give
  // zeros for all of it, so it is never loaded whole.
  const Expression* ReadLanes(const ByteOffset& offset, ast::Swizzle lanes) {
    const Expression* vector = Element(offset, InUnits(offset, 16));
    const ast::ModuleVariable* source = offset.variable->source;
    const uint64_t size =
        vector->space == AddressSpace::kUniform && source != nullptr ? source->type->size : 0;
    if (lanes.count == 1 || size % 16 == 0 ||
        (offset.terms.empty() && offset.constant / 16 < size / 16)) {
      return b.Load(b.Swizzle(vector, lanes));
    }
    vector = b.Once(vector);
    const Expression* parts[4] = {};
    for (uint32_t i = 0; i < lanes.count; ++i) parts[i] = b.Load(b.Part(vector, lanes[i]));
    return b.Construct(ast::Shaped(TypeKind::kU32, lanes.count),
                       ast::Expressions(parts, lanes.count));
  }

  // `count` scalars of the array's unit, as a scalar or vector, from the one that holds `offset`.
  const Expression* ReadUnits(const ByteOffset& offset, uint32_t count) {
    const Type* unit = offset.array->type->element;
    const auto first_lane = static_cast<uint32_t>(offset.constant % 16 / 4);
    // Where a buffer ends inside its last vector, to clamp the vector's index is not enough.
    const uint64_t size = NeedsClamp(*offset.variable) ? offset.variable->source->type->size : 0;
    const bool ragged = !unit->IsScalar() && size % 16 != 0;
    if (!unit->IsScalar() && !ragged && offset.alignment == 16 && first_lane + count <= 4) {
      return ReadLanes(offset,
                       ast::Swizzle::Of(std::string_view("xyzw").substr(first_lane, count)));
    }
    const Expression* first = InUnits(offset, ast::ScalarOf(unit)->size);
    if (count > 1 || !unit->IsScalar()) first = b.Once(first);
    const Expression* parts[4] = {};
    for (uint32_t i = 0; i < count; ++i) {
      const Expression* index = Plus(first, i);
      if (ragged) index = b.Once(AtMost(index, (size - 1) / 4));
      parts[i] = b.Load(
          unit->IsScalar()
              ? Element(offset, index)
              : b.Index({Element(offset, Quotient(index, 4)), Remainder(index, 4)}, kProvenSafe));
    }
    return b.Construct(ast::Shaped(unit->scalar, count), ast::Expressions(parts, count));
  }

  const Expression* Load(const Expression* place) {
    const Type* type = place->type;
    const bool is_word = type->size == 4 && type->rows == 1;
    ByteOffset offset = OffsetOf(is_word ? place : b.Once(place));
    if (!type->Has(ast::kHas64Bits)) return LoadAt(offset, type);
    const Expression* parts[4] = {};
    for (uint32_t i = 0; i < type->rows; ++i, offset.constant += 8)
      parts[i] = b.Bitcast(ast::ScalarOf(type), LoadAt(offset, kWordPair));
    return b.Construct(type, ast::Expressions(parts, type->rows));
  }

  const Expression* LoadAt(ByteOffset offset, const Type* type) {
    const bool is_half = type->Has(ast::kHasF16);
    if (!offset.array->type->Has(ast::kHasF16)) {
      if (!is_half) return b.Bitcast(type, ReadUnits(offset, type->rows));
      const uint32_t words = (type->rows + 1U) / 2;
      const Expression* halves =
          b.Bitcast(ast::Shaped(TypeKind::kF16, 2 * words), ReadUnits(offset, words));
      if (type->rows > 1) return b.Swizzle(halves, std::string_view("xyzw").substr(0, type->rows));
      return b.Index({halves, offset.alignment >= 4 ? b.U32(offset.constant / 2 % 2)
                                                    : Remainder(InUnits(offset, 2), 2)},
                     kProvenSafe);
    }
    if (is_half) return ReadUnits(offset, type->rows);
    const Expression* parts[4] = {};
    for (uint32_t i = 0; i < type->rows; ++i, offset.constant += 4)
      parts[i] = b.Bitcast(ast::ScalarOf(type), ReadUnits(offset, 2));
    return b.Construct(type, ast::Expressions(parts, type->rows));
  }

  void Store(const Expression* place, const Expression* value) {
    if (!value->type->Has(ast::kHas64Bits)) return StoreAt(OffsetOf(place), value);
    ByteOffset offset = OffsetOf(b.Once(place));
    value = b.Once(value);
    for (uint32_t i = 0; i < value->type->rows; ++i, offset.constant += 8)
      StoreAt(offset, b.Bitcast(kWordPair, b.Part(value, i)));
  }

  void StoreAt(const ByteOffset& offset, const Expression* value) {
    const Type* unit = offset.variable->type->element;
    const auto per_lane = static_cast<uint32_t>(ast::ScalarOf(value->type)->size / unit->size);
    const Expression* first = b.Once(InUnits(offset, unit->size));
    value = b.Once(value);
    for (uint32_t lane = 0; lane < value->type->rows; ++lane) {
      const Expression* units = b.Bitcast(ast::Shaped(unit->scalar, per_lane), b.Part(value, lane));
      if (per_lane > 1) units = b.Once(units);
      for (uint32_t i = 0; i < per_lane; ++i)
        b.Store({Element(offset, Plus(first, lane * per_lane + i)), b.Part(units, i)});
    }
  }

  // The access to an array in a view becomes one to all the words, which a later transform guards.
  const Expression* MatrixInWords(const ast::Call& call) {
    const std::span<const Expression*> arguments = context.arena.Copy(call.arguments);
    ByteOffset offset = OffsetOf(arguments[0]);
    const uint64_t unit = offset.variable->type->stride();
    const uint64_t stride = arguments[0]->type->stride();
    if (stride < unit) context.Refuse(call.span, "subgroup matrices in read-only views of f16");
    arguments[0] = offset.array;
    arguments[1] = b.Binary(
        Op::kAdd,
        {InUnits(offset, unit), b.Binary(Op::kMultiply, {arguments[1], b.U32(stride / unit)})});
    arguments[2] = b.Binary(Op::kMultiply, {arguments[2], b.U32(stride / unit)});
    return b.Rebuild(call, ast::Expressions(arguments));
  }

  Vector<ByteOffset::Term> terms_;
};

}  // namespace

void AddWordAccess(Context& context) { context.arena.New<WordAccess>(context); }

}  // namespace umber::transform

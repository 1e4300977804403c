// SPDX-License-Identifier: Apache-2.0
//
// Reads vertex attributes from storage buffers, for devices whose vertex fetch checks no bounds.
// An attribute that lies beyond its buffer has all its bits zero.
//
// With the format unorm16x2 at offset 4, in a buffer whose stride is 8:
//
//   @location(0) uv: vec2f     var words = 0u;
//                              if size >= 8u && vertex_index <= (size - 8u) / 8u {
//                                words = vertices[vertex_index * 2u + 1u];
//                              }
//                              let halves = (vec2u(words) << vec2u(16u, 0u)) >> vec2u(16u);
//                              let uv = vec2f(halves) / vec2f(65535.0);

#include <algorithm>

#include "src/transform/entry_point/vertex_format.h"
#include "src/transform/order.h"
#include "src/transform/transform.h"

namespace umber::transform {
namespace {

using Encoding = VertexFormat::Encoding;

// What WGSL type the format's components have, f16 aside.
TypeKind ScalarOfFormat(const VertexFormat& format) {
  if (format.encoding == Encoding::kUint) return TypeKind::kU32;
  return format.encoding == Encoding::kSint ? TypeKind::kI32 : TypeKind::kF32;
}

class VertexPulling final : public Transform {
 public:
  explicit VertexPulling(Context& shared)
      : Transform(shared),
        buffers_(shared.arena.NewArray<Source>(shared.options.vertex_buffers.size())) {
    Want({Op::kInput});
  }

  const Expression* RewriteExpression(const Expression& expression) override {
    const ast::Io& io = *expression.As<ast::Input>().io;
    if (!io.location) return nullptr;
    for (size_t i = 0; i < buffers_.size(); ++i) {
      for (const VertexAttribute& attribute : context.options.vertex_buffers[i].attributes) {
        if (attribute.location == *io.location) return Pull(i, attribute, io, expression.type);
      }
    }
    context.diagnostics.Error(io.span, "vertex-attribute", "no vertex buffer supplies location {}",
                              *io.location);
    return b.Zero(expression.type);
  }

 private:
  struct Source {
    const Expression* words = nullptr;
    const Expression* size = nullptr;  // In bytes.
    const Expression* element = nullptr;
  };

  const Expression* Pull(size_t buffer, const VertexAttribute& attribute, const ast::Io& io,
                         const Type* type) {
    const VertexFormat format = *VertexFormat::Named(attribute.format);
    if (ScalarOfFormat(format) != (type->IsFloat() ? TypeKind::kF32 : type->scalar)) {
      context.diagnostics.Error(io.span, "vertex-attribute",
                                "the vertex format '{}' cannot be read as '{}'",
                                std::string_view(attribute.format), type);
      return b.Zero(type);
    }
    const Expression* words = Fetch(buffer, attribute.offset, format.bytes());
    const uint32_t count = std::min<uint32_t>(format.count, type->rows);
    const Expression* parts[4] = {
        b.Convert(type->scalar, Decode(words, attribute.offset % 4 * 8, format, count))};
    if (count == type->rows) return parts[0];
    // What the format lacks comes from (0, 0, 0, 1).
    for (uint32_t i = count; i < type->rows; ++i) {
      parts[1 + i - count] = b.Number(ast::ScalarOf(type), i == 3 ? 1 : 0);
    }
    return b.Construct(type, ast::Expressions(parts, 1 + type->rows - count));
  }

  // Targets with groups get one that the module's own resources leave free.
  uint32_t FreeGroup() const {
    if (context.capabilities.slots != SlotModel::kGroups) return 0;
    uint32_t group = 0;
    for (const ast::Declaration* declaration : context.lowered.source.declarations) {
      if (declaration->kind != ast::DeclarationKind::kVar) continue;
      const auto& variable = declaration->As<ast::ModuleVariable>();
      if (variable.space == AddressSpace::kUniform || variable.space == AddressSpace::kStorage ||
          variable.space == AddressSpace::kHandle) {
        group = std::max(group, variable.binding.group + 1);
      }
    }
    for (const BindingMapping& mapping : context.options.bindings) {
      group = std::max(group, mapping.target.group + 1);
    }
    for (const ExternalTextureMapping& mapping : context.options.external_textures) {
      for (const BindingPoint slot : {mapping.plane0, mapping.plane1, mapping.parameters})
        group = std::max(group, slot.group + 1);
    }
    return group;
  }

  Source Bind(const VertexBuffer& layout) {
    const BindingPoint slot = {FreeGroup(), layout.slot};
    const BindingPoint source = {0, layout.slot};
    ast::ModuleVariable* variable =
        b.NewModuleVariable(AddressSpace::kStorage, ast::Access::kRead,
                            context.lowered.types.Array(ast::kU32Type, 0), nullptr, "vertices");
    context.lowered.resources.Push(
        {.variable = variable, .kind = SlotKind::kVertexBuffer, .source = source, .slot = slot});
    Source result = {.words = b.Add(variable)};
    if (context.capabilities.knows_buffer_sizes &&
        !context.immediates.IsListed(HiddenKind::kVertexBufferSize, source)) {
      result.size = b.Binary(
          Op::kMultiply, {b.Builtin(Op::kArrayLength, ast::kU32Type, {result.words}), b.U32(4)});
    } else {
      result.size = context.immediates.Read(HiddenKind::kVertexBufferSize, source);
    }
    result.size = b.Let("size", result.size);
    if (layout.stride != 0) {
      using enum ast::BuiltinValue;
      result.element =
          b.Once(b.Input(layout.per_instance ? kInstanceIndex : kVertexIndex, ast::kU32Type));
    }
    return result;
  }

  // The words that hold an attribute. The test divides, since a product could overflow.
  const Expression* Fetch(size_t buffer, uint32_t offset, uint32_t bytes) {
    const VertexBuffer& layout = context.options.vertex_buffers[buffer];
    Source& source = buffers_[buffer];
    if (source.words == nullptr) source = Bind(layout);

    const Expression* end = b.U32(offset + bytes);
    const Expression* inside = b.Binary(Op::kGreaterEqual, {source.size, end});
    if (source.element != nullptr) {
      const Expression* room = b.Binary(Op::kSubtract, {source.size, end});
      const Expression* last = b.Binary(Op::kDivide, {room, b.U32(layout.stride)}, kProvenSafe);
      inside =
          b.Binary(Op::kLogicalAnd, {inside, b.Binary(Op::kLessEqual, {source.element, last})});
    }

    const Type* type = ast::Shaped(TypeKind::kU32, (bytes + 3) / 4);
    const Expression* words = b.Var("words", type, b.Zero(type));
    b.If(inside, [&] {
      const Expression* start =
          source.element == nullptr
              ? nullptr
              : b.Once(b.Binary(Op::kMultiply, {source.element, b.U32(layout.stride / 4)}));
      b.Store({words, Gather(type, [&](uint32_t i) {
                 const Expression* word = b.U32(offset / 4 + i);
                 if (start != nullptr) word = b.Binary(Op::kAdd, {start, word});
                 return b.Load(b.Index({source.words, word}, kProvenSafe));
               })});
    });
    return b.Let("bits", b.Load(words));
  }

  // The first `count` components of the attribute that starts at bit `start` of `words`.
  const Expression* Decode(const Expression* words, uint32_t start, const VertexFormat& format,
                           uint32_t count) {
    const auto first_bit = [&](uint32_t i) { return start + format.FirstBitOf(i); };
    const auto word = [&](uint32_t i) { return b.Part(words, first_bit(i) / 32); };
    const Type* unsigned_type = ast::Shaped(TypeKind::kU32, count);
    const Type* type = ast::Shaped(ScalarOfFormat(format), count);
    if (format.bits == 32) return b.Bitcast(type, Gather(unsigned_type, word));
    if (format.encoding == Encoding::kFloat) {
      return Gather(type, [&](uint32_t i) {
        const Type* pair = ast::Shaped(TypeKind::kF32, 2);
        return b.Part(b.Builtin(Op::kUnpack2x16float, pair, {word(i)}), first_bit(i) / 16 % 2);
      });
    }

    // Each component goes to the top of a word and back down, which extends its sign if it has one.
    const bool is_signed =
        format.encoding == Encoding::kSint || format.encoding == Encoding::kSnorm;
    const auto spare_bits = [&](uint32_t i) { return 32 - format.BitsOf(i); };
    const Expression* value = b.Binary(
        Op::kShiftLeft,
        {Gather(unsigned_type, word),
         Numbers(unsigned_type, [&](uint32_t i) { return spare_bits(i) - first_bit(i) % 32; })},
        kProvenSafe);
    if (is_signed) value = b.Bitcast(ast::Shaped(TypeKind::kI32, count), value);
    value = b.Binary(Op::kShiftRight, {value, Numbers(unsigned_type, spare_bits)}, kProvenSafe);
    if (type->IsInteger()) return value;

    const Expression* largest = Numbers(
        type, [&](uint32_t i) { return UINT32_MAX >> (spare_bits(i) + (is_signed ? 1 : 0)); });
    value = b.Binary(Op::kDivide, {b.Convert(TypeKind::kF32, value), largest});
    return is_signed ? b.Builtin(Op::kMax, {value, b.Number(type, -1)}) : value;
  }

  const Expression* Gather(const Type* type, absl::FunctionRef<const Expression*(uint32_t)> part) {
    const Expression* parts[4] = {};
    for (uint32_t i = 0; i < type->rows; ++i) parts[i] = part(i);
    return type->IsScalar() ? parts[0] : b.Construct(type, ast::Expressions(parts, type->rows));
  }

  const Expression* Numbers(const Type* type, absl::FunctionRef<uint32_t(uint32_t)> number) {
    const ast::NewLanes result(context.arena, type);
    for (uint32_t i = 0; i < type->rows; ++i) {
      result.lanes[i] = type->IsFloat() ? ast::Lane::Float(number(i)) : ast::Lane::Int(number(i));
    }
    return b.Constant(result.value);
  }

  std::span<Source> buffers_;  // Each is filled in when it is first read.
};

// WebGPU's own rules for a GPUVertexBufferLayout, on which the arithmetic above relies.
bool CheckVertexBuffer(const VertexBuffer& buffer, Diagnostics& diagnostics) {
  const uint32_t errors = diagnostics.error_count();
  if (buffer.stride % 4 != 0) {
    diagnostics.Error(kNowhere, "invalid-option",
                      "the stride {} of a vertex buffer is not a multiple of 4", buffer.stride);
  }
  for (const VertexAttribute& attribute : buffer.attributes) {
    const std::string_view name = attribute.format;
    const std::optional<VertexFormat> format = VertexFormat::Named(name);
    if (!format) {
      diagnostics.Error(kNowhere, "invalid-option", "'{}' is not a vertex format", name);
    } else if (attribute.offset % std::min(format->bytes(), 4U) != 0 ||
               attribute.offset > UINT32_MAX - format->bytes()) {
      diagnostics.Error(kNowhere, "invalid-option", "a '{}' attribute cannot be at offset {}", name,
                        attribute.offset);
    }
  }
  return diagnostics.error_count() == errors;
}

}  // namespace

void AddVertexPulling(Context& context) {
  if (context.lowered.stage != Stage::kVertex || context.options.vertex_buffers.empty()) return;
  for (const VertexBuffer& buffer : context.options.vertex_buffers) {
    if (!CheckVertexBuffer(buffer, context.diagnostics)) return;
  }
  context.arena.New<VertexPulling>(context);
}

}  // namespace umber::transform

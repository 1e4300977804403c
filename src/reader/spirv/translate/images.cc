// SPDX-License-Identifier: Apache-2.0
//
// Sampling, reading, writing and querying images. SPIR-V packs the layer and the divisor into the
// coordinates, and gives four components for a depth; WGSL does neither.
#include <algorithm>

#include "src/reader/spirv/translate/translator.h"

namespace umber::reader::spirv {

struct Translator::ImageAccess {
  void Add(Node* argument) { arguments[count++] = argument; }
  List<Node*> list() const { return {arguments, count}; }

  Variable* variable;
  Instruction type;
  Node* texture;
  const Pointer* sampler = nullptr;  // The pointer that chooses it from an array.
  uint32_t dimensions = 2;
  bool has_layer = false;
  // The ids of the image operands, or 0.
  uint32_t bias = 0;
  uint32_t level = 0;
  uint32_t ddx = 0;
  uint32_t ddy = 0;
  uint32_t offset = 0;
  uint32_t sample = 0;
  Node* divisor = nullptr;
  Node* arguments[10] = {};
  uint32_t count = 0;
};

// With an index that varies, each element of an array of handles is a case of a switch.
Node* Translator::ForEachElement(const Pointer* handle, const Type* result,
                                 absl::FunctionRef<Node*(Variable*)> access) {
  if (handle == nullptr) return access(nullptr);
  if (handle->variable == nullptr || !handle->type->IsHandle()) {
    module_.Invalid("an operand is not an image or a sampler");
  }
  if (handle->pending_index == nullptr || handle->variable->array_count)
    return access(handle->variable);
  const std::span<Variable*> elements = handle->variable->parts;
  module_.Spend(elements.size() * 256);
  Node* value = result != nullptr ? Var(Zero(result), forms_.OfValue(result)) : nullptr;
  Compound* choice = NewCompound(Step::kSwitch, handle->pending_index);
  choice->cases = arena_.NewArray<Case*>(elements.size());
  for (size_t i = 0; i < elements.size(); ++i) {
    Case* each = choice->cases[i] = arena_.New<Case>(Vector<Node*>(arena_));
    each->selectors.Push(i + 1 < elements.size() ? Integer(static_cast<int64_t>(i)) : nullptr);
    Within(each->body, [&] {
      Node* part = access(elements[i]);
      if (value != nullptr) Assign(value, part);
    });
  }
  Append(choice);
  return value;
}

void Translator::TranslateImageInstruction(Instruction in) {
  const bool writes = in.op() == spv::OpImageWrite;
  const bool samples = in.op() <= spv::OpImageDrefGather && in.op() != spv::OpImageFetch;
  const uint32_t id = in[writes ? 1 : 3];
  const Pointer* image = &PointerOf(id);
  const Pointer* sampler = samples ? ValueOf(id).sampler : nullptr;
  const Type* result = writes ? nullptr : types_.Numeric(ResultShape(in));
  Node* value = ForEachElement(image, result, [&](Variable* texture) {
    return ForEachElement(sampler, result, [&](Variable* separate) {
      ImageAccess access = StartAccess(*texture, *image);
      access.sampler = sampler != nullptr ? sampler : image;
      return AccessImage(in, access, separate != nullptr ? separate : texture);
    });
  });
  if (!writes) SetResult(in, value);
}

Translator::ImageAccess Translator::StartAccess(Variable& image, const Pointer& pointer) {
  ImageAccess access = {&image, ImageTypeOf(image, module_),
                        Subscripted(TextureOf(image), pointer)};
  const uint32_t dimension = access.type[3];
  const bool is_storage_cube = dimension == spv::DimCube && IsStorageImage(access.type);
  access.has_layer = access.type[5] != 0 || is_storage_cube;
  access.dimensions = dimension == spv::Dim1D ? 1 : 2;
  if (dimension == spv::Dim3D || (dimension == spv::DimCube && !is_storage_cube))
    access.dimensions = 3;
  return access;
}

Node* Translator::AccessImage(Instruction in, ImageAccess& access, Variable* sampler) {
  switch (in.op()) {
    case spv::OpImageFetch:
    case spv::OpImageRead: return Fetch(in, access);
    case spv::OpImageWrite: WriteImage(in, access); return nullptr;
    default: return in.op() > spv::OpImageWrite ? Query(in, access) : Sample(in, access, sampler);
  }
}

void Translator::ReadImageOperands(Instruction in, uint32_t first, ImageAccess& access) {
  const uint32_t mask = in[first];
  const auto take = [&](uint32_t bit) { return (mask & bit) != 0 ? in[++first] : 0; };
  access.bias = take(spv::ImageOperandsBiasMask);
  access.level = take(spv::ImageOperandsLodMask);
  access.ddx = take(spv::ImageOperandsGradMask);
  access.ddy = take(spv::ImageOperandsGradMask);
  access.offset = take(spv::ImageOperandsConstOffsetMask | spv::ImageOperandsOffsetMask);
  access.sample = take(spv::ImageOperandsSampleMask);
  if ((mask & (spv::ImageOperandsConstOffsetsMask | spv::ImageOperandsOffsetsMask)) != 0) {
    module_.Refuse("a gather with four offsets");
  }
  if ((mask & spv::ImageOperandsMinLodMask) != 0)
    module_.Refuse("a least level of detail (MinLod)");
}

void Translator::AddCoordinates(ImageAccess& access, uint32_t id, bool is_projective) {
  const Value& value = Numeric(id);
  const ast::Type* shape = value.type->shape;
  const uint32_t count = access.dimensions;
  if (shape->rows < count + (access.has_layer || is_projective ? 1 : 0)) {
    module_.Invalid("there are too few coordinates");
  }
  Component components[4];
  ComponentsOf(value.node, shape, components);
  Node* coordinates = Gather(shape->scalar, {components, count});
  const ast::Type* own = Shaped(shape->scalar, count);
  if (is_projective) {
    access.divisor = Gather(shape->scalar, {components + count, 1});
    coordinates = Unfolded(Binary(Op::kDivide, coordinates, access.divisor));
  } else if (shape->IsInteger() && access.offset != 0) {
    coordinates = Binary(Op::kAdd, coordinates, As(std::exchange(access.offset, 0), shape->scalar));
  }
  access.Add(shape->IsFloat() ? Convert(coordinates, own, TypeKind::kF32) : coordinates);
  if (!access.has_layer) return;
  Node* layer = Gather(shape->scalar, {components + count, 1});
  access.Add(shape->IsFloat()
                 ? Convert(Builtin(Op::kRound, {layer}), ScalarOf(shape), TypeKind::kI32)
                 : layer);
}

void Translator::AddOffset(ImageAccess& access) {
  if (access.offset == 0) return;
  Node* offset = As(access.offset, TypeKind::kI32);
  double lanes[4];
  const auto fits = [](double lane) { return lane >= -8 && lane <= 7; };
  if (!LanesOf(offset, lanes) || !std::ranges::all_of(lanes, fits)) {
    module_.Refuse("a texel offset that is not a constant from -8 to 7");
  }
  if (std::ranges::count(lanes, 0) == 4) return;
  if (access.dimensions == 1) module_.Refuse("a texel offset in a 1D image");
  access.Add(offset);
}

// For sampling without a comparison. Returns the function to call.
Op Translator::AddLevel(ImageAccess& access) {
  const bool is_depth = access.variable->is_depth;
  if (access.level != 0) {
    Node* level = As(access.level, TypeKind::kF32);
    access.Add(is_depth ? Convert(Builtin(Op::kRound, {level}), ast::kF32Type, TypeKind::kI32)
                        : level);
    return Op::kTextureSampleLevel;
  }
  if (access.bias == 0 && access.ddx == 0) return Op::kTextureSample;
  if (is_depth || access.dimensions == 1)
    module_.Refuse("a bias or gradients for a depth or 1D image");
  if (access.bias != 0) {
    access.Add(Within(As(access.bias, TypeKind::kF32), -16, 15.99));
    return Op::kTextureSampleBias;
  }
  access.Add(As(access.ddx, TypeKind::kF32));
  access.Add(As(access.ddy, TypeKind::kF32));
  return Op::kTextureSampleGrad;
}

Node* Translator::Sample(Instruction in, ImageAccess& access, Variable* sampler) {
  const uint32_t code = in.op();
  const bool gathers = code >= spv::OpImageGather;
  const uint32_t variant = code - spv::OpImageSampleImplicitLod;
  const bool compares = gathers ? code == spv::OpImageDrefGather : (variant & 2) != 0;
  Variable& image = *access.variable;
  if (compares && !std::exchange(image.is_depth, true)) is_stale_ |= image.was_taken_for_color;
  if (image.is_depth && (access.dimensions == 1 || access.type[3] == spv::Dim3D)) {
    module_.Refuse("a 1D or 3D depth image");
  }
  if (!gathers && !types_[access.type[2]]->shape->IsFloat())
    module_.Refuse("sampling an image of integers");
  ReadImageOperands(in, compares || gathers ? 6 : 5, access);
  if (gathers && !image.is_depth && !compares) access.Add(Integer(specialization_.Evaluate(in[5])));
  access.Add(access.texture);
  access.Add(Subscripted(SamplerOf(*sampler, compares), *access.sampler));
  AddCoordinates(access, in[4], !gathers && (variant & 4) != 0);

  Op op = compares ? Op::kTextureGatherCompare : Op::kTextureGather;
  if (compares) {
    Node* reference = As(in[5], TypeKind::kF32);
    access.Add(access.divisor != nullptr ? Unfolded(Binary(Op::kDivide, reference, access.divisor))
                                         : reference);
  }
  const auto is_zero = [&](uint32_t id) {
    double lanes[4];
    return id == 0 || (LanesOf(Numeric(id).node, lanes) && std::ranges::count(lanes, 0) == 4);
  };
  if (!gathers && !compares) {
    op = AddLevel(access);
  } else if (!std::ranges::all_of(
                 std::initializer_list<uint32_t>{access.level, access.bias, access.ddx, access.ddy},
                 is_zero)) {
    // WebGPU compares only in the first level, which is the only one of nearly every shadow map.
    if (gathers) module_.Refuse("a gather at a chosen level of detail");
    WarnOnce("a depth comparison ignores its level, bias or gradients: WGSL takes none");
  }
  if (compares && !gathers)
    op = (variant & 1) != 0 ? Op::kTextureSampleCompareLevel : Op::kTextureSampleCompare;
  AddOffset(access);

  Node* call = NewNode(Node::kBuiltin, op, access.list());
  if (!gathers && (variant & 1) == 0) {
    draft_.takes_derivatives = true;
    instance_->effects |= Node::kCollective;
    WithEffects(call, Node::kCollective);
  }
  if (!compares) image.was_taken_for_color = !image.is_depth;
  if (!compares && !(gathers && image.is_depth)) return Texel(in, access, call);
  return Convert(call, Shaped(TypeKind::kF32, gathers ? 4 : 1), ResultShape(in)->scalar);
}

// Brings what WGSL gives for one texel to the result's type.
Node* Translator::Texel(Instruction in, const ImageAccess& access, Node* call) {
  const ast::Type* shape = ResultShape(in);
  Component components[4];
  TypeKind scalar = TypeKind::kF32;
  if (access.variable->is_depth && !IsStorageImage(access.type)) {
    components[0] = {Keep(call, ast::kF32Type)};
    for (int i = 1; i < 4; ++i) components[i] = {Splat(ast::kF32Type, i == 3 ? 1 : 0)};
  } else {
    scalar = IsStorageImage(access.type) ? ChannelType(FormatOf(*access.variable))->scalar
                                         : types_[access.type[2]]->shape->scalar;
    ComponentsOf(Keep(call, Shaped(scalar, 4)), Shaped(scalar, 4), components);
  }
  return Convert(Gather(scalar, {components, shape->rows}), Shaped(scalar, shape->rows),
                 shape->scalar);
}

Node* Translator::Fetch(Instruction in, ImageAccess& access) {
  Variable& image = *access.variable;
  const bool is_storage = IsStorageImage(access.type);
  ReadImageOperands(in, 5, access);
  access.Add(access.texture);
  if (access.type[3] == spv::DimSubpassData) {
    const ast::Type* pair = Shaped(TypeKind::kF32, 2);
    Node* position = LoadBuiltin(spv::BuiltInFragCoord, Shaped(TypeKind::kF32, 4));
    access.Add(Convert(Swizzle(position, ast::Swizzle::Of("xy")), pair, TypeKind::kI32));
  } else {
    AddCoordinates(access, in[4], false);
  }
  if (!is_storage) {
    const uint32_t last = access.type[6] != 0 ? access.sample : access.level;
    access.Add(last != 0 ? Numeric(last).node : Integer(0));
  }
  image.is_read = true;
  image.was_taken_for_color = !image.is_depth;
  return Texel(in, access,
               WithEffects(NewNode(Node::kBuiltin, Op::kTextureLoad, access.list()),
                           is_storage ? Node::kReads : 0));
}

void Translator::WriteImage(Instruction in, ImageAccess& access) {
  if (stage_ == Stage::kVertex) module_.Refuse("writes to storage from a vertex shader");
  ReadImageOperands(in, 4, access);
  access.Add(access.texture);
  AddCoordinates(access, in[2], false);
  const Value& texel = Numeric(in[3]);
  const ast::Type* shape = texel.type->shape;
  Component components[4];
  ComponentsOf(texel.node, shape, components);
  std::fill(components + shape->rows, components + 4, Component{Splat(ScalarOf(shape), 0)});
  access.Add(Convert(Gather(shape->scalar, components), Shaped(shape->scalar, 4),
                     ChannelType(FormatOf(*access.variable))->scalar));
  access.variable->is_written = true;
  instance_->effects |= Node::kWrites;
  Add(Step::kEvaluate,
      WithEffects(NewNode(Node::kBuiltin, Op::kTextureStore, access.list()), Node::kWrites));
}

// WGSL's atomics on texels return nothing, so the result is bound to no value.
void Translator::TexelAtomic(Instruction in, const Pointer& texel) {
  const uint32_t code = in.op();
  if (code < spv::OpAtomicIAdd) module_.Refuse("this atomic operation on an image");
  if (stage_ == Stage::kVertex) module_.Refuse("writes to storage from a vertex shader");
  constexpr Op kOps[] = {Op::kTextureAtomicAdd, Op::kTextureAtomicAdd, Op::kTextureAtomicMin,
                         Op::kTextureAtomicMin, Op::kTextureAtomicMax, Op::kTextureAtomicMax,
                         Op::kTextureAtomicAnd, Op::kTextureAtomicOr,  Op::kTextureAtomicXor};
  ForEachElement(&texel, nullptr, [&](Variable* image) -> Node* {
    ImageAccess access = StartAccess(*image, texel);
    const ast::Type* channel = ChannelType(FormatOf(*image));
    const bool is_other_sign = channel->IsSigned()
                                   ? code == spv::OpAtomicUMin || code == spv::OpAtomicUMax
                                   : code == spv::OpAtomicSMin || code == spv::OpAtomicSMax;
    if (is_other_sign) module_.Refuse("this atomic operation on an image");
    access.Add(access.texture);
    AddCoordinates(access, texel.coordinates, false);
    Node* value = As(in[6], channel->scalar);
    access.Add(code == spv::OpAtomicISub ? Binary(Op::kSubtract, Splat(channel, 0), value) : value);
    image->is_written = image->has_atomic_texels = true;
    instance_->effects |= Node::kWrites;
    Add(Step::kEvaluate,
        WithEffects(NewNode(Node::kBuiltin, kOps[code - spv::OpAtomicIAdd], access.list()),
                    Node::kWrites));
    return nullptr;
  });
  BindResult(in, {});
}

Node* Translator::Query(Instruction in, ImageAccess& access) {
  Node* texture = access.texture;
  const ast::Type* shape = ResultShape(in);
  if (!shape->IsInteger()) module_.Invalid("the result must be of integers");
  const ast::Type* words = WithScalar(shape, TypeKind::kU32);
  Node* result = nullptr;
  switch (in.op()) {
    case spv::OpImageQueryLevels: result = Builtin(Op::kTextureNumLevels, {texture}); break;
    case spv::OpImageQuerySamples: result = Builtin(Op::kTextureNumSamples, {texture}); break;
    case spv::OpImageQuerySize:
    case spv::OpImageQuerySizeLod:
      result = in.op() == spv::OpImageQuerySize || IsStorageImage(access.type)
                   ? Builtin(Op::kTextureDimensions, {texture})
                   : Builtin(Op::kTextureDimensions, {texture, Numeric(in[4]).node});
      if (access.type[5] != 0) {
        Node* layers = Builtin(Op::kTextureNumLayers, {texture});
        const bool counts_faces = access.type[3] == spv::DimCube && IsStorageImage(access.type);
        result =
            Construct(forms_.OfValue(words),
                      {result, counts_faces ? Binary(Op::kDivide, layers, Unsigned(6)) : layers});
      }
      break;
    default: module_.Refuse("this instruction");
  }
  return Convert(Keep(result, words), words, shape->scalar);
}

}  // namespace umber::reader::spirv

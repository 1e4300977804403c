// SPDX-License-Identifier: Apache-2.0
//
// What only the extensions of native engines can say: atomics on texels, ray queries, and
// cooperative matrices, which WGSL calls subgroup matrices. Their types are lacking unless the
// caller allows the extension.
#include "src/reader/spirv/translate/translator.h"

namespace umber::reader::spirv {
namespace {

// The member of a RayIntersection that an instruction reads, or nothing.
std::string_view IntersectionMember(uint32_t op) {
  switch (op) {
    case spv::OpRayQueryGetIntersectionTypeKHR: return "kind";
    case spv::OpRayQueryGetIntersectionTKHR: return "t";
    case spv::OpRayQueryGetIntersectionInstanceCustomIndexKHR: return "instance_custom_data";
    case spv::OpRayQueryGetIntersectionInstanceIdKHR: return "instance_index";
    case spv::OpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR:
      return "sbt_record_offset";
    case spv::OpRayQueryGetIntersectionGeometryIndexKHR: return "geometry_index";
    case spv::OpRayQueryGetIntersectionPrimitiveIndexKHR: return "primitive_index";
    case spv::OpRayQueryGetIntersectionBarycentricsKHR: return "barycentrics";
    case spv::OpRayQueryGetIntersectionFrontFaceKHR: return "front_face";
    case spv::OpRayQueryGetIntersectionObjectToWorldKHR: return "object_to_world";
    case spv::OpRayQueryGetIntersectionWorldToObjectKHR: return "world_to_object";
    default: return {};
  }
}

// These change or read the query, so each keeps its place among the others.
constexpr uint8_t kQueryEffects = Node::kWrites | Node::kReadsLocals;

}  // namespace

void Translator::Require(Extension extension, std::string_view feature) {
  if (!module_.allowed.Has(extension)) module_.Refuse(module_.Lack(feature, extension));
  draft_.extensions.Add(extension);
}

void Translator::TexelPointer(Instruction in) {
  Require(Extension::kTextureAtomic, "image atomics");
  Pointer* texel = arena_.New<Pointer>(PointerOf(in[3]));
  if (in[4] == 0) module_.Invalid("an operand is missing, or is not an id");
  texel->coordinates = in[4];
  BindResult(in, {.pointer = texel});
}

Node* Translator::RayQueryOf(uint32_t id) {
  const Pointer& pointer = PointerOf(id);
  if (pointer.type->kind != Type::kRayQuery) module_.Invalid("an operand is not a ray query");
  if (pointer.place == nullptr || pointer.place->kind != Node::kLocal ||
      pointer.place->local->kind != Local::kVariable) {
    module_.Refuse("a ray query that is in a composite, or is passed to a function");
  }
  Local& query = *pointer.place->local;
  query.is_mentioned = true;
  ++query.writes;
  draft_.extensions.Add(Extension::kWgpuRayQuery);
  return Unary(Op::kAddressOf, pointer.place);
}

// Returns false if the instruction is none of those that WGSL has.
bool Translator::RayQuery(Instruction in) {
  const auto call = [&](Op op, Nodes operands) {
    Add(Step::kEvaluate, Builtin(op, operands, kQueryEffects));
    return true;
  };
  switch (in.op()) {
    case spv::OpRayQueryInitializeKHR: {
      const Pointer& scene = PointerOf(in[2]);
      Form* desc = arena_.New<Form>(Form::kOpaque);
      desc->name = "RayDesc";
      Node* ray =
          Construct(desc, {As(in[3], TypeKind::kU32), As(in[4], TypeKind::kU32), Data(in[6]).node,
                           Data(in[8]).node, Data(in[5]).node, Data(in[7]).node});
      ForEachElement(&scene, nullptr, [&](Variable* element) -> Node* {
        if (element->type->kind != Type::kAccelerationStructure)
          module_.Invalid("an operand is not an acceleration structure");
        call(Op::kRayQueryInitialize,
             {RayQueryOf(in[1]), Subscripted(HandleOf(*element), scene), ray});
        return nullptr;
      });
      return true;
    }
    case spv::OpRayQueryTerminateKHR: return call(Op::kRayQueryTerminate, {RayQueryOf(in[1])});
    case spv::OpRayQueryConfirmIntersectionKHR:
      return call(Op::kRayQueryConfirmIntersection, {RayQueryOf(in[1])});
    case spv::OpRayQueryGenerateIntersectionKHR:
      return call(Op::kRayQueryGenerateIntersection, {RayQueryOf(in[1]), Data(in[2]).node});
    case spv::OpRayQueryProceedKHR:
      SetResult(in, Builtin(Op::kRayQueryProceed, {RayQueryOf(in[3])}, kQueryEffects));
      return true;
    default: break;
  }
  const std::string_view member = IntersectionMember(in.op());
  if (member.empty()) return false;
  const bool is_committed = specialization_.Evaluate(in[4]) != 0;
  const Op get =
      is_committed ? Op::kRayQueryGetCommittedIntersection : Op::kRayQueryGetCandidateIntersection;
  Node* value = Member(Builtin(get, {RayQueryOf(in[3])}, kQueryEffects), member);
  if (!is_committed && in.op() == spv::OpRayQueryGetIntersectionTypeKHR) {
    // SPIR-V numbers a candidate triangle 0 and a box 1. WGSL's numbers are 1 and 3.
    value = Binary(Op::kDivide, value, Unsigned(2));
  }
  ResultShape(in)->IsInteger() ? SetResult(in, value, TypeKind::kU32) : SetResult(in, value);
  return true;
}

const Value& Translator::MatrixOf(uint32_t id) {
  const Value& value = Data(id);
  if (value.type->kind != Type::kSubgroupMatrix) module_.Invalid("an operand is not a matrix");
  return value;
}

// SPIR-V points at the first element. WGSL takes the array and an offset.
void Translator::AccessMatrix(Instruction in) {
  const bool loads = in.op() == kOpCooperativeMatrixLoad;
  const Pointer& pointer = PointerOf(in[loads ? 3 : 1]);
  Node* place = pointer.place;
  if (place == nullptr || place->kind != Node::kIndex || pointer.variable == nullptr ||
      pointer.is_component || pointer.form != forms_.OfValue(pointer.type)) {
    module_.Refuse("a cooperative matrix in other memory than a plain array of numbers");
  }
  const uint32_t layout = specialization_.Evaluate(in[loads ? 4 : 3]);
  if (layout > 1) module_.Refuse("this layout of a cooperative matrix");
  const Type* type = loads ? types_[in[1]] : MatrixOf(in[2]).type;
  Form* form = forms_.OfValue(type);
  if (type->kind != Type::kSubgroupMatrix) module_.Invalid("the result must be a matrix");
  Node* array = Unary(Op::kAddressOf, place->operand());
  // As constants, these would be errors in WGSL if the matrix did not fit its array.
  Node* offset = Hide(UnsignedIndex(place->operand(1)), nullptr);
  Node* stride = Hide(As(in[loads ? 5 : 4], TypeKind::kU32), nullptr);
  Node* call = loads
                   ? NewNode(Node::kMatrixAccess, Op::kSubgroupMatrixLoad, {array, offset, stride})
                   : NewNode(Node::kMatrixAccess, Op::kSubgroupMatrixStore,
                             {array, offset, MatrixOf(in[2]).node, stride});
  call->is_column_major = layout == 1;
  call->form = form;
  instance_->effects |= Node::kCollective;
  if (loads) return SetResult(in, WithEffects(call, Node::kReads | Node::kCollective));
  NoteWrite(pointer);
  Add(Step::kEvaluate, WithEffects(call, Node::kWrites));
}

// An instruction whose result is a matrix, and is not just moved.
void Translator::MatrixArithmetic(Instruction in) {
  const Type* type = types_[in[1]];
  Form* form = forms_.OfValue(type);
  instance_->effects |= Node::kCollective;
  const auto call = [&](Op op, Nodes operands) {
    SetResult(in, Builtin(op, operands, Node::kCollective));
  };
  const auto with_scalar = [&](Op op) {
    const Node* filled = Origin(MatrixOf(in[4]).node);
    if (filled->kind != Node::kConstruct) module_.Refuse("arithmetic on two cooperative matrices");
    call(op, {MatrixOf(in[3]).node, filled->count != 0 ? filled->operand() : Zero(type->element)});
  };
  switch (in.op()) {
    case kOpCompositeConstructReplicate:
    case spv::OpCompositeConstruct: return SetResult(in, Construct(form, {Numeric(in[3]).node}));
    case spv::OpMatrixTimesScalar:
      return call(Op::kSubgroupMatrixScalarMultiply, {MatrixOf(in[3]).node, Numeric(in[4]).node});
    case spv::OpFAdd:
    case spv::OpIAdd: return with_scalar(Op::kSubgroupMatrixScalarAdd);
    case spv::OpFSub:
    case spv::OpISub: return with_scalar(Op::kSubgroupMatrixScalarSubtract);
    case kOpCooperativeMatrixMulAdd: break;
    default: module_.Refuse("this operation on a cooperative matrix");
  }
  // A bit each says whether the three operands and the result are signed. In WGSL their types do.
  uint32_t signs = type->element->shape->IsSigned() ? 8 : 0;
  for (uint32_t i = 0; i < 3; ++i)
    signs |= MatrixOf(in[3 + i]).type->element->shape->IsSigned() ? 1U << i : 0;
  if (in[6] != signs) module_.Refuse("a product of matrices that saturates, or changes signedness");
  call(Op::kSubgroupMatrixMultiplyAccumulate,
       {Data(in[3]).node, Data(in[4]).node, Data(in[5]).node});
}

}  // namespace umber::reader::spirv

// SPDX-License-Identifier: Apache-2.0
//
// Gives stage inputs their WebGPU values where the target's differ or are missing.
//
//   input(vertex_index)      =>   input(vertex_index) + hidden(first_vertex)
//   input(num_workgroups)    =>   hidden(num_workgroups)
//   input(workgroup_index)   =>   id.x + n.x * (id.y + n.y * id.z)
//   input(location 0)        =>   input(location 0).bgra
//
// And where the framebuffer's rows run upward:
//
//   input(position).y        =>   hidden(framebuffer_height) - input(position).y
//   dpdy(v)                  =>   -dpdy(v)

#include <algorithm>

#include "src/transform/entry_point/clip_space.h"
#include "src/transform/order.h"
#include "src/transform/transform.h"

namespace umber::transform {
namespace {

using ast::BuiltinValue;

constexpr const Type* kGridType = ast::Shaped(TypeKind::kU32, 3);
constexpr const Type* kPositionType = ast::Shaped(TypeKind::kF32, 4);

class StageInputs final : public Transform {
 public:
  explicit StageInputs(Context& shared) : Transform(shared) {
    Want({Op::kInput});
    if (CountsRowsUpward(context)) Want({Op::kDpdy, Op::kDpdyCoarse, Op::kDpdyFine});
  }

  const Expression* RewriteExpression(const Expression& expression) override {
    if (expression.op != Op::kInput) return b.Unary(Op::kNegate, b.Keep(expression));
    const auto& input = expression.As<ast::Input>();
    if (input.io->color && !context.capabilities.has_color_inputs) {
      context.Refuse(input.io->span, "framebuffer fetch");
    }
    switch (input.io->builtin) {
      case BuiltinValue::kDrawIndex:
        if (context.capabilities.has_draw_index &&
            !context.immediates.IsListed(HiddenKind::kDrawIndex))
          return nullptr;
        return context.immediates.Read(HiddenKind::kDrawIndex);
      case BuiltinValue::kNone: return FromBgra(input);
      case BuiltinValue::kVertexIndex: return Offset(input, HiddenKind::kFirstVertex);
      case BuiltinValue::kInstanceIndex: return Offset(input, HiddenKind::kFirstInstance);
      case BuiltinValue::kNumWorkgroups: return NumWorkgroups();
      case BuiltinValue::kWorkgroupIndex:
        return Linearize({b.Input(BuiltinValue::kWorkgroupId, kGridType), NumWorkgroups()});
      case BuiltinValue::kGlobalInvocationIndex: {
        const Expression* workgroup =
            b.Construct(kGridType, {b.WorkgroupSize(0), b.WorkgroupSize(1), b.WorkgroupSize(2)});
        return Linearize({b.Input(BuiltinValue::kGlobalInvocationId, kGridType),
                          b.Binary(Op::kMultiply, {NumWorkgroups(), workgroup})});
      }
      case BuiltinValue::kPosition: return Position(input);
      default: return nullptr;
    }
  }

 private:
  const Expression* Offset(const ast::Input& input, HiddenKind kind) {
    if (!context.immediates.IsListed(kind)) return nullptr;
    return b.Binary(Op::kAdd, {b.Keep(input), context.immediates.Read(kind)});
  }

  const Expression* NumWorkgroups() {
    constexpr HiddenKind kKind = HiddenKind::kNumWorkgroups;
    ImmediateBlock& block = context.immediates;
    if (context.capabilities.has_num_workgroups && !block.IsListed(kKind))
      return b.Input(BuiltinValue::kNumWorkgroups, kGridType);
    return b.Construct(
        kGridType, {block.Read(kKind, {}, 0), block.Read(kKind, {}, 1), block.Read(kKind, {}, 2)});
  }

  const Expression* Linearize(Pair point_and_extent) {
    const Expression* point = b.Once(point_and_extent.first);
    const Expression* extent = b.Once(point_and_extent.second);
    const Expression* index = b.Part(point, 2);
    for (const uint32_t axis : {1U, 0U}) {
      index = b.Binary(
          Op::kAdd, {b.Part(point, axis), b.Binary(Op::kMultiply, {b.Part(extent, axis), index})});
    }
    return index;
  }

  const Expression* FromBgra(const ast::Input& input) {
    const List<uint32_t> locations = context.options.bgra_locations;
    if (context.lowered.stage != Stage::kVertex ||
        std::find(locations.begin(), locations.end(), input.io->location) == locations.end())
      return nullptr;
    return b.Swizzle(b.Input(input.io, ast::Shaped(input.type->scalar, 4)),
                     std::string_view("zyxw").substr(0, input.type->rows));
  }

  const Expression* Position(const ast::Input& input) {
    const bool centered = context.options.pixel_center_location.has_value();
    if (!CountsRowsUpward(context)) return centered ? AtPixelCenter(input) : nullptr;
    const Expression* p = b.Once(centered ? AtPixelCenter(input) : b.Keep(input));
    const Expression* height =
        b.Convert(TypeKind::kF32, context.immediates.Read(HiddenKind::kFramebufferHeight));
    return b.Construct(
        kPositionType,
        {b.Part(p, 0), b.Binary(Op::kSubtract, {height, b.Part(p, 1)}), b.Swizzle(p, "zw")});
  }

  // The vertex stage passes its clip position, which is interpolated at the centre.
  const Expression* AtPixelCenter(const ast::Input& input) {
    const auto* io = context.arena.New<ast::Io>(
        ast::Io{.location = context.options.pixel_center_location, .name = "center"});
    const Expression* clip = b.Once(b.Input(io, kPositionType));
    const Expression* corner = b.Builtin(Op::kFloor, {b.Swizzle(b.Keep(input), "xy")});
    const Expression* depth = b.Binary(Op::kDivide, {b.Part(clip, 2), b.Part(clip, 3)});
    if (context.immediates.IsListed(HiddenKind::kDepthRange)) {
      const auto [low, high] = context.immediates.ReadDepthRange();
      depth = b.Builtin(Op::kMix, {low, high, depth});
    }
    return b.Construct(kPositionType,
                       {b.Binary(Op::kAdd, {corner, b.Number(corner->type, 0.5)}), depth,
                        b.Binary(Op::kDivide, {b.Number(ast::kF32Type, 1), b.Part(clip, 3)})});
  }
};

}  // namespace

void AddStageInputs(Context& context) { context.arena.New<StageInputs>(context); }

}  // namespace umber::transform

// SPDX-License-Identifier: Apache-2.0
//
// Fits stage outputs to the pipeline and the target.
//
//   output(frag_depth) = d    =>   output(frag_depth) = clamp(d, hidden(depth_range)...)
//   output(sample_mask) = m   =>   output(sample_mask) = m & the pipeline's mask
//   output(position) = p      =>   output(position) = vec4(p.x, -p.y, 2 * p.z - p.w, p.w)

#include <algorithm>

#include "src/transform/entry_point/clip_space.h"
#include "src/transform/order.h"
#include "src/transform/transform.h"

namespace umber::transform {
namespace {

using ast::BuiltinValue;

class StageOutputs final : public Transform {
 public:
  explicit StageOutputs(Context& shared) : Transform(shared) { Want({Op::kOutput}); }

  bool RewriteStatement(const ast::Statement& statement) override {
    const auto& output = statement.As<ast::SetOutput>();
    if (IsDropped(*output.io)) return true;
    b.SetOutput(output.io, Adjust(output.io->builtin, output.value));
    return true;
  }

  void Leave() override {
    const Options& options = context.options;
    if (context.lowered.stage == Stage::kVertex && options.emit_point_size) {
      Set({.builtin = BuiltinValue::kPointSize}, b.Number(ast::kF32Type, 1));
    }
    if (context.lowered.stage == Stage::kFragment && options.sample_mask && !has_sample_mask_) {
      Set({.builtin = BuiltinValue::kSampleMask}, b.U32(*options.sample_mask));
    }
  }

 private:
  void Set(const ast::Io& io, const Expression* value) {
    b.SetOutput(context.arena.New<ast::Io>(io), value);
  }

  bool IsDropped(const ast::Io& io) const {
    const List<uint32_t> dropped = context.options.dropped_vertex_outputs;
    return context.lowered.stage == Stage::kVertex &&
           std::find(dropped.begin(), dropped.end(), io.location) != dropped.end();
  }

  const Expression* Adjust(BuiltinValue builtin, const Expression* value) {
    const Options& options = context.options;
    if (builtin == BuiltinValue::kFragDepth &&
        context.immediates.IsListed(HiddenKind::kDepthRange)) {
      const auto [low, high] = context.immediates.ReadDepthRange();
      return b.Builtin(Op::kClamp, {value, low, high});
    }
    if (builtin == BuiltinValue::kSampleMask && options.sample_mask) {
      has_sample_mask_ = true;
      return b.Binary(Op::kAnd, {value, b.U32(*options.sample_mask)});
    }
    if (builtin != BuiltinValue::kPosition) return value;

    if (options.pixel_center_location)
      Set({.location = options.pixel_center_location, .name = "center"}, value);
    if (!FlipsY(context) && !RemapsDepth(context)) return value;
    const Expression* p = b.Once(value);
    const Expression* y = b.Part(p, 1);
    const Expression* z = b.Part(p, 2);
    if (RemapsDepth(context)) {
      z = b.Binary(Op::kSubtract,
                   {b.Binary(Op::kMultiply, {b.Number(ast::kF32Type, 2), z}), b.Part(p, 3)});
    }
    if (FlipsY(context)) y = b.Unary(Op::kNegate, y);
    return b.Construct(p->type, {b.Part(p, 0), y, z, b.Part(p, 3)});
  }

  bool has_sample_mask_ = false;
};

}  // namespace

void AddStageOutputs(Context& context) {
  if (context.lowered.stage != Stage::kCompute) context.arena.New<StageOutputs>(context);
}

}  // namespace umber::transform

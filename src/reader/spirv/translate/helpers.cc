// SPDX-License-Identifier: Apache-2.0
//
// Functions for the operations that WGSL lacks. `$` stands for the type that one is made for.
#include "src/reader/spirv/translate/translator.h"

namespace umber::reader::spirv {
namespace {

struct HelperText {
  std::string_view name;
  std::string_view text;
};

// clang-format off
HelperText TextOf(HelperKind kind, const ast::Type* shape) {
  switch (kind) {
    case HelperKind::kFromBits:
      if (shape->size == 8) return {"from_bits", "(low: u32, high: u32) -> $ { return bitcast<$>(vec2(low, high)); }"};
      return {"from_bits", shape == ast::kF16Type
                               ? "(bits: u32) -> $ { return bitcast<vec2h>(bits).x; }"
                               : "(bits: u32) -> $ { return bitcast<$>(bits); }"};
    case HelperKind::kFloatModulo:
      return {"modulo", "(a: $, b: $) -> $ { return a - b * floor(a / b); }"};
    case HelperKind::kSignedModulo:
      return {"modulo", R"((a: $, b: $) -> $ {
        let rest = a % b;
        return select(rest, rest + b, (rest != $(0)) & ((rest ^ b) < $(0)));
      })"};
    case HelperKind::kMultiplyHigh:
      return {"multiply_high", R"((a: $, b: $) -> $ {
        const mask = $(0xFFFF);
        const half = $(16);
        let low = (a & mask) * (b & mask);
        let first = (a >> half) * (b & mask) + (low >> half);
        let second = (a & mask) * (b >> half) + (first & mask);
        return (a >> half) * (b >> half) + (first >> half) + (second >> half);
      })"};
    case HelperKind::kBallotCount:
      return {"count_below", R"((ballot: vec4u, end: $) -> $ {
        let widths = min(max(vec4u(end), vec4u(0, 32, 64, 96)) - vec4u(0, 32, 64, 96), vec4u(32));
        let masks = select((vec4u(1) << widths) - 1, vec4u(0xFFFFFFFF), widths == vec4u(32));
        return dot(countOneBits(ballot & masks), vec4u(1));
      })"};
    case HelperKind::kBallotFirst:
      return {"first_lane", R"((ballot: vec4u) -> $ {
        let lanes = firstTrailingBit(ballot) | vec4u(0, 32, 64, 96);
        return min(min(lanes.x, lanes.y), min(lanes.z, lanes.w));
      })"};
    case HelperKind::kBallotLast:
      return {"last_lane", R"((ballot: vec4u, end: $) -> $ {
        let widths = min(max(vec4u(end), vec4u(0, 32, 64, 96)) - vec4u(0, 32, 64, 96), vec4u(32));
        let masks = select((vec4u(1) << widths) - 1, vec4u(0xFFFFFFFF), widths == vec4u(32));
        let lanes = vec4i(firstLeadingBit(ballot & masks)) | vec4i(0, 32, 64, 96);
        return $(max(max(lanes.x, lanes.y), max(lanes.z, lanes.w)));
      })"};
    case HelperKind::kSaturatingAdd:
      return {"add_saturating", shape->IsSigned() ? R"((a: $, b: $) -> $ {
        return a + clamp(b, -0x80000000 - min(a, 0), 0x7FFFFFFF - max(a, 0));
      })" : "(a: $, b: $) -> $ { return a + min(b, ~a); }"};
    case HelperKind::kInverse: break;
  }
  if (shape->rows == 2) {
    return {"inverse", R"((m: $) -> $ {
      return $(m[1].y, -m[0].y, -m[1].x, m[0].x) * (1 / determinant(m));
    })"};
  }
  if (shape->rows == 3) {
    return {"inverse", R"((m: $) -> $ {
      let rows = $(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
      return transpose(rows) * (1 / determinant(m));
    })"};
  }
  return {"inverse", R"((m: $) -> $ {
    let a = m[0].xyz;
    let b = m[1].xyz;
    let c = m[2].xyz;
    let d = m[3].xyz;
    let s = cross(a, b);
    let t = cross(c, d);
    let u = a * m[1].w - b * m[0].w;
    let v = c * m[3].w - d * m[2].w;
    let rows = $(vec4(cross(b, v) + t * m[1].w, -dot(b, t)),
                 vec4(cross(v, a) - t * m[0].w, dot(a, t)),
                 vec4(cross(d, u) + s * m[3].w, -dot(d, s)),
                 vec4(cross(u, c) - s * m[2].w, dot(c, s)));
    return transpose(rows) * (1 / (dot(s, v) + dot(t, u)));
  })"};
}
// clang-format on

}  // namespace

Node* Translator::CallHelper(HelperKind kind, const ast::Type* shape, Nodes arguments) {
  const std::string_view type = forms_.OfValue(shape)->name;
  Helper*& helper = helpers_[uint64_t{shape->id} << 8 | static_cast<uint8_t>(kind)];
  if (helper == nullptr) {
    const HelperText pattern = TextOf(kind, shape);
    Vector<char> text(arena_, pattern.text.size() * 2);
    for (const char letter : pattern.text) letter == '$' ? text.Append(type) : text.Push(letter);
    helper = arena_.New<Helper>(arena_.Concatenate({pattern.name, "_", type}),
                                std::string_view(text.data(), text.size()));
  }
  draft_.NeedScalar(shape->scalar);
  Node* call = NewNode(Node::kHelper, Op::kNone, arguments);
  call->helper = helper;
  call->is_known = false;
  return call;
}

}  // namespace umber::reader::spirv

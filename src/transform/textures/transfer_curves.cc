// SPDX-License-Identifier: Apache-2.0

#include "src/transform/textures/transfer_curves.h"

#include <string_view>

namespace umber::transform {
namespace {

// The values of a curve's last term. Any other means the parametric curve.
constexpr double kHlg = 1;
constexpr double kPq = 2;

// The constants of ITU-R BT.2100.
constexpr double kHlgA = 0.17883277;
constexpr double kHlgB = 0.28466892;
constexpr double kHlgC = 0.55991073;
constexpr double kPqM1 = 2610.0 / 16384;
constexpr double kPqM2 = 2523.0 / 4096 * 128;
constexpr double kPqC1 = 3424.0 / 4096;
constexpr double kPqC2 = 2413.0 / 4096 * 32;
constexpr double kPqC3 = 2392.0 / 4096 * 32;

// `pow` is undefined at 0 on some targets, and gets this in its place.
constexpr double kNearlyZero = 1e-30;

// Writes the bodies of the functions that apply a curve.
class Curve {
 public:
  Curve(Builder& builder, ast::Expressions parameters)
      : b(builder), value_(parameters[0]), terms_(parameters[1]) {}

  void DefineDecode() {
    IfKindIs(kHlg, [&] {
      const Expression* signal = b.Let("signal", AtLeast(value_, 0));
      const Expression* low = b.With(Times({signal, signal}), Op::kDivide, 3);
      const Expression* growth =
          b.Builtin(Op::kExp, {b.With(b.With(signal, Op::kSubtract, kHlgC), Op::kDivide, kHlgA)});
      const Expression* high = b.With(b.With(growth, Op::kAdd, kHlgB), Op::kDivide, 12);
      const Expression* scene =
          b.Let("scene", b.Builtin(Op::kSelect, {low, high, b.With(signal, Op::kGreater, 0.5)}));
      b.Return(Times({ScaledByLuminance({scene, b.With(Term('g'), Op::kSubtract, 1)}), Term('d')}));
    });
    IfKindIs(kPq, [&] {
      const Expression* root = b.Let("root", Power(b.Builtin(Op::kSaturate, {value_}), 1 / kPqM2));
      const Expression* ratio =
          b.Binary(Op::kDivide, {b.With(root, Op::kSubtract, kPqC1), Line(root, -kPqC3, kPqC2)});
      b.Return(Times({Power(ratio, 1 / kPqM1), Term('d')}));
    });
    b.Return(Parametric());
  }

  void DefineEncode() {
    IfKindIs(kHlg, [&] {
      const Expression* display = b.Let("display", AtLeast(Unscaled(), 0));
      const Expression* inverse = b.Binary(Op::kDivide, {b.Number(ast::kF32Type, 1), Term('g')});
      const Expression* scene =
          b.Let("scene", ScaledByLuminance({display, b.With(inverse, Op::kSubtract, 1)}));
      const Expression* low = b.Builtin(Op::kSqrt, {b.With(scene, Op::kMultiply, 3)});
      const Expression* logarithm =
          b.Builtin(Op::kLog, {AtLeast(Line(scene, 12, -kHlgB), kNearlyZero)});
      b.Return(b.Builtin(Op::kSelect, {low, Line(logarithm, kHlgA, kHlgC),
                                       b.With(scene, Op::kGreater, 1.0 / 12)}));
    });
    IfKindIs(kPq, [&] {
      const Expression* root = b.Let("root", Power(b.Builtin(Op::kSaturate, {Unscaled()}), kPqM1));
      b.Return(
          Power(b.Binary(Op::kDivide, {Line(root, kPqC2, kPqC1), Line(root, kPqC3, 1)}), kPqM2));
    });
    b.Return(Parametric());
  }

 private:
  // The terms are (g, a, b, c) and (d, e, f, kind).
  const Expression* Term(char name) {
    const auto index = static_cast<uint32_t>(std::string_view("gabcdefk").find(name));
    return b.Part(b.Part(terms_, index / 4), index % 4);
  }
  void IfKindIs(double kind, Builder::Emitter body) {
    b.If(b.With(Term('k'), Op::kEqual, kind), body);
  }

  const Expression* Times(Pair operands) { return b.Binary(Op::kMultiply, operands); }
  const Expression* Line(const Expression* value, double slope, double intercept) {
    return b.With(b.With(value, Op::kMultiply, slope), Op::kAdd, intercept);
  }
  const Expression* AtLeast(const Expression* value, double least) {
    return b.Builtin(Op::kMax, {value, b.Number(value->type, least)});
  }
  const Expression* Power(const Expression* base, double exponent) {
    return b.Builtin(Op::kPow, {AtLeast(base, kNearlyZero), b.Number(base->type, exponent)});
  }
  const Expression* Unscaled() { return b.Binary(Op::kDivide, {value_, Term('d')}); }

  // rgb * pow(dot(rgb, (a, b, c)), exponent)
  const Expression* ScaledByLuminance(Pair rgb_and_exponent) {
    const auto [rgb, exponent] = rgb_and_exponent;
    const Expression* luminance =
        b.Builtin(Op::kDot, ast::kF32Type, {rgb, b.Swizzle(b.Part(terms_, 0), "yzw")});
    return Times({rgb, b.Builtin(Op::kPow, {AtLeast(luminance, kNearlyZero), exponent})});
  }

  const Expression* Parametric() {
    return b.Call({"transfer", value_->type}, {value_, terms_},
                  [&](ast::Expressions p) { Curve(b, p).DefineParametric(); });
  }

  // sign(v) * select(pow(a * |v| + b, g) + e, c * |v| + f, |v| < d)
  void DefineParametric() {
    const auto term = [&](char name) { return b.Widen(Term(name), value_->type); };
    const Expression* magnitude = b.Let("magnitude", b.Builtin(Op::kAbs, {value_}));
    const auto line = [&](char slope, char intercept) {
      return b.Binary(Op::kAdd, {Times({term(slope), magnitude}), term(intercept)});
    };
    const Expression* curve =
        b.Binary(Op::kAdd, {b.Builtin(Op::kPow, {line('a', 'b'), term('g')}), term('e')});
    const Expression* chosen = b.Builtin(
        Op::kSelect, {curve, line('c', 'f'), b.Binary(Op::kLess, {magnitude, term('d')})});
    b.Return(Times({b.Builtin(Op::kSign, {value_}), chosen}));
  }

  Builder& b;
  const Expression* value_;
  const Expression* terms_;
};

}  // namespace

const Expression* DecodeToLight(Builder& b, Pair signal_and_curve) {
  const auto [signal, curve] = signal_and_curve;
  return b.Call({"decode", signal->type}, {signal, curve},
                [&](ast::Expressions p) { Curve(b, p).DefineDecode(); });
}

const Expression* EncodeLight(Builder& b, Pair light_and_curve) {
  const auto [light, curve] = light_and_curve;
  return b.Call({"encode", light->type}, {light, curve},
                [&](ast::Expressions p) { Curve(b, p).DefineEncode(); });
}

}  // namespace umber::transform

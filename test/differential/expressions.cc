// SPDX-License-Identifier: Apache-2.0
#include "test/differential/expressions.h"

#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "test/differential/generator.h"

namespace umber::test {
namespace {

constexpr uint32_t kMostCost = 2000;

}  // namespace

std::string Join(std::initializer_list<std::string> pieces) { return absl::StrJoin(pieces, ""); }

std::string ExpressionGenerator::Literal(Type type, int64_t value) const {
  const std::string text = type->Scalar()->name == "u32"
                               ? std::to_string(static_cast<uint32_t>(value))
                               : std::to_string(static_cast<int32_t>(value));
  return Join({type->name, "(", text, ")"});
}

std::string ExpressionGenerator::Edge(Type type) {
  return Literal(type, random_.Pick<int64_t>({1, 1, 2, 3, 4, 5, 7, 31, 32, 33, 255, 65536, -1, -2,
                                              INT32_MAX, INT32_MIN, random_.Word() | 1}));
}

std::string ExpressionGenerator::Path(const Root& root, Type type, int depth, bool with_address) {
  std::string text = root.text;
  if (root.is_unsized) {
    text += random_.OneIn(4)
                ? Join({"[arrayLength(&", text, ") - ", random_.Pick({"0u", "1u"}), "]"})
                : Join({"[", Index(3, depth), "]"});
  }
  if (root.buffers != 0) text += Join({"[", Index(root.buffers, depth), "].data"});
  for (Type at = root.type; at != type;) {
    uint32_t part = random_.Below(at->parts.size());
    while (!at->parts[part]->Contains(type, with_address)) part = (part + 1) % at->parts.size();
    if (at->kind == GeneratedType::Kind::kStruct) {
      text += ".m" + std::to_string(part);
    } else if (at->kind == GeneratedType::Kind::kVector && random_.OneIn(2)) {
      text += {'.', "xyzw"[part]};
    } else {
      text += Join({"[", Index(static_cast<uint32_t>(at->parts.size()), depth), "]"});
    }
    at = at->parts[part];
  }
  return text;
}

// Most lie just inside or just outside what range analysis can prove.
std::string ExpressionGenerator::Index(uint32_t count, int depth) {
  if (depth < 0 || random_.OneIn(5)) return std::to_string(random_.Below(count));
  const std::optional<Root> ranged = FindRoot([](const Root& root) { return root.has_range; });
  const bool use_ranged = ranged && random_.OneIn(2);
  const Type type = use_ranged ? ranged->type : types_.Scalar(random_.Pick({"u32", "i32"}));
  const std::string value = use_ranged ? ranged->text : Value(type, depth - 1);
  const std::string last = Literal(type, count - 1 + random_.Below(2));
  switch (random_.Below(use_ranged ? 16 : 7)) {
    case 0: return Join({value, " % (", last, " + 1)"});
    case 1: return Join({value, " & ", last});
    case 2: return Join({"min(", value, ", ", last, ")"});
    case 3: return Join({"clamp(", value, ", ", Literal(type, 0), ", ", last, ")"});
    case 4: return Join({value, " >> ", random_.Pick({"29u", "30u", "31u"})});
    case 5: return Join({last, " - (", value, " & ", random_.Pick({"1", "3"}), ")"});
    case 7:
    case 8: return Join({value, random_.Pick({" + 1", " - 1", " * 2", " / 2", " - 2"})});
    case 9: return Join({random_.Pick({"u32(", "i32("}), value, ")"});
    default: return value;
  }
}

std::string ExpressionGenerator::Leaf(Type type, int depth) {
  if (leaves_are_literals_ && type->IsWide())
    return Join({type->name, "(", Leaf(Like(type, "i32"), depth), ")"});
  if (leaves_are_literals_) return Join({"$", Edge(type), "#"});
  const std::optional<Root> root =
      FindRoot([&](const Root& candidate) { return candidate.type->Contains(type); });
  return root ? Path(*root, type, depth) : Construct(type, depth);
}

std::string ExpressionGenerator::Construct(Type type, int depth) {
  if (type->parts.empty()) {
    return Join({type->name, "(", Value(types_.Scalar("u32"), depth - 1), " & 0xFFFFu)"});
  }
  std::string text = type->name + "(";
  for (const Type part : type->parts) {
    const bool is_zero = part->kind > GeneratedType::Kind::kVector && part->size > 32 &&
                         type->kind != GeneratedType::Kind::kMatrix;
    text += (is_zero ? part->name + "()" : Value(part, depth - 1)) + ", ";
  }
  text.resize(text.size() - 2);
  return text + ")";
}

std::string ExpressionGenerator::Arithmetic(Type type, int depth) {
  const auto same = [&] { return Value(type, depth - 1); };
  const Type counts = Like(type, "u32");
  switch (random_.Below(9)) {
    case 0:
    case 1: return Join({"(", same(), " ", Operator(), " ", Edge(type), ")"});
    case 2:
      return Join({"(", same(), random_.Pick({" << ", " >> "}), Value(counts, depth - 1), ")"});
    case 3:
      return Join({"(", same(), random_.Pick({" << (", " >> ("}), Value(counts, depth - 1), " % ",
                   Literal(counts, 32 + random_.Below(2)), "))"});
    case 4:
      return Join({"(", same(), random_.Pick({" / ((", " % (("}), same(), " & ", Literal(type, 3),
                   ")", random_.Pick({" + 0", " + 1", " - 1", " - 4"}), "))"});
    case 5: return Join({"(", type == counts || random_.OneIn(2) ? "~" : "-", same(), ")"});
    case 6:
      return Join({"(", same(), random_.Pick({" + ", " * ", " / ", " % "}),
                   Value(type->Scalar(), depth - 1), ")"});
    default: return Join({"(", same(), " ", Operator(), " ", same(), ")"});
  }
}

// Small whole numbers and their halves are exact, in whatever order a device adds or fuses them.
std::string ExpressionGenerator::FloatArithmetic(Type type, int depth) {
  const Type vector = types_.Vector(types_.Scalar("i32"), std::max<size_t>(type->parts.size(), 2));
  const std::string width = std::to_string(vector->parts.size());
  std::string text = random_.Pick({"$ * $ - $",
                                   "fma($, $, $)",
                                   "$ * 0.5 + $",
                                   "-$ - -$",
                                   "floor($ * 0.5)",
                                   "ceil($ * 0.5)",
                                   "round($ * 0.5)",
                                   "trunc($ * 0.5)",
                                   "fract($ * 0.5) * 2",
                                   "abs($) * sign($)",
                                   "min($, max($, $))",
                                   "clamp($, V(-3), V(4))",
                                   "saturate($ * 0.5) * 2",
                                   "step($, $)",
                                   "mix($, $, 0.5) * 2",
                                   "select($, $, $ < $)",
                                   "V(dot($, $))",
                                   "ldexp($, vec#(2))",
                                   "modf($ * 0.5).whole",
                                   "frexp($).fract * 8",
                                   "quantizeToF16($)",
                                   "$ * 1073741824.0",
                                   "M($, $) * $.xy",
                                   "$.yx * transpose(M($, $))",
                                   "(M($, $) * mat2x2f($.xy, $.yx) - M($, $))[1]",
                                   "cross($.xyx, $.yxy).x + $"});
  text = absl::StrReplaceAll(
      text, {{"V", "vec" + width + "f"}, {"M", "mat2x" + width + "f"}, {"#", width}});
  std::string result = Join({"vec", width, "<", type->Scalar()->name, ">("});
  for (const char letter : text) {
    result += letter != '$' ? std::string(1, letter)
                            : Join({"vec", width, "f(", Value(vector, depth - 2), " % 8)"});
  }
  return result + (type->parts.empty() ? ").y" : ")");
}

// `$` is a value of the 64-bit type T. `#` and `?` have the same shape, in u32 and in i32.
std::string ExpressionGenerator::WideArithmetic(Type type, int depth) {
  const std::string pattern = random_.Pick(
      {"($ + $)", "($ - $)", "($ * $)", "($ / $)", "($ % $)", "($ ^ ~$)", "($ & $)", "($ << #)",
       "($ >> #)", "(T(#) * T(?))", "((T(?) << (# % 64)) | T(#))", "($ / T(? % 2))", "abs($)",
       "min($, max($, $))", "clamp($, $, $)", "select($, $, ($ < $))"});
  std::string text;
  for (const char letter : pattern) {
    switch (letter) {
      case '$': text += Value(type, depth - 1); break;
      case '#': text += Value(Like(type, "u32"), depth - 1); break;
      case '?': text += Value(Like(type, "i32"), depth - 1); break;
      case 'T': text += type->name; break;
      default: text += letter;
    }
  }
  return text;
}

// Gives integers of `type`. `$` is made from i32s and `#` from u32s, so each sum is exact. `@` is
// any f64 in memory, and is only scaled, compared or chosen.
std::string ExpressionGenerator::DoubleArithmetic(Type type, int depth) {
  const Type doubles = Like(type, "f64");
  const std::string pattern =
      random_.Pick({"$ + #", "$ * 4 - #", "($ - $) * 0.5", "abs($) / 8 + 0.5", "$ * 0x1p40", "@",
                    "@ * 0x1p-40", "min(@, $)", "max(-@, #)", "clamp(@, T(-3), T(0x1p33))",
                    "select($, #, (@ < $))", "fma($, T(3), #)"});
  const auto converted = [&](const char* scalar) {
    return Join({doubles->name, "(", Value(Like(type, scalar), depth - 1), ")"});
  };
  std::string text = type->name + "(";
  for (const char letter : pattern) {
    switch (letter) {
      case '$': text += converted("i32"); break;
      case '#': text += converted("u32"); break;
      case '@': text += leaves_are_literals_ ? converted("i32") : Leaf(doubles, depth - 1); break;
      case 'T': text += doubles->name; break;
      default: text += letter;
    }
  }
  return text + ")";
}

std::string ExpressionGenerator::Builtin(Type type, int depth) {
  const auto same = [&] { return Value(type, depth - 1); };
  const auto bits = [&] { return Join({"(", Value(types_.Scalar("u32"), depth - 1), " % 40u)"}); };
  const Type wide = types_.Vector(type->Scalar(), 4);
  switch (random_.Below(12)) {
    case 10:
    case 11: return FloatArithmetic(type, depth);
    case 0:
      return Join({random_.Pick({"abs", "countOneBits", "countLeadingZeros", "countTrailingZeros",
                                 "firstLeadingBit", "firstTrailingBit", "reverseBits"}),
                   "(", same(), ")"});
    case 1: return Join({random_.Pick({"min(", "max("}), same(), ", ", same(), ")"});
    case 2: return Join({"clamp(", same(), ", ", same(), ", ", same(), ")"});
    case 3: return Join({"select(", same(), ", ", same(), ", ", Condition(depth - 1), ")"});
    case 4: return Join({"extractBits(", same(), ", ", bits(), ", ", bits(), ")"});
    case 5: return Join({"insertBits(", same(), ", ", same(), ", ", bits(), ", ", bits(), ")"});
    case 6:
      return Join({random_.OneIn(2) ? type->name : Join({"bitcast<", type->name, ">"}), "(",
                   Value(Like(type, leaves_are_literals_ ? random_.Pick({"u32", "i32"})
                                                         : random_.Pick({"u32", "i32", "f32"})),
                         depth - 1),
                   ")"});
    case 7:
      return Join(
          {type->name, "(dot(", Value(wide, depth - 1), ", ", Value(wide, depth - 1), "))"});
    case 8: return Join({"select(", same(), ", ", same(), ", (", same(), " < ", same(), "))"});
    default:
      return Join({Value(wide, depth - 1), ".",
                   std::string(random_.Pick({"wzyx", "yyxw", "zxwy"}), type->size / 4)});
  }
}

std::string ExpressionGenerator::Value(Type type, int depth) {
  if (depth <= 0 || random_.OneIn(5)) return Leaf(type, depth);
  if (!leaves_are_literals_ && !functions.empty() && random_.OneIn(3)) {
    const Function function = random_.Pick(functions);
    if (function.result->Contains(type)) {
      if (const auto call = Call(function, depth)) {
        return Path({*call, function.result}, type, depth - 1);
      }
    }
  }
  if ((type->IsInteger() || type->IsWide()) && types_.ChoosesDouble())
    return DoubleArithmetic(type, depth);
  if (type->IsWide()) return WideArithmetic(type, depth);
  if (type->IsInteger() && types_.ChoosesWide()) {
    const Type wide = Like(type, random_.Pick({"u64", "i64"}));
    return Join({type->name, "(", Value(wide, depth), " >> ",
                 Literal(Like(type, "u32"), random_.Pick({0, 16, 32})), ")"});
  }
  if (!type->IsInteger()) return random_.OneIn(3) ? Construct(type, depth) : Leaf(type, depth);
  if (!leaves_are_literals_ && random_.OneIn(5)) {
    if (!type->parts.empty()) return Construct(type, depth);
    const std::string operand = Value(types_.Scalar("u32"), depth - 1);
    return Join({type->name, "(", random_.Pick({"note(", "note(", "atomicAdd(&io.count, "}),
                 operand, "))"});
  }
  return random_.OneIn(3) ? Builtin(type, depth) : Arithmetic(type, depth);
}

std::string ExpressionGenerator::Condition(int depth) {
  if (depth > 0 && random_.OneIn(3)) {
    return Join({random_.Pick({"(", "(", "!("}), Condition(depth - 1),
                 random_.Pick({" && ", " || ", " && ", " || ", " & ", " != "}),
                 Condition(depth - 1), ")"});
  }
  const std::string comparison = random_.Pick({" < ", " <= ", " > ", " >= ", " == ", " != "});
  const std::optional<Root> ranged = FindRoot([](const Root& root) { return root.has_range; });
  if (ranged && !leaves_are_literals_ && random_.OneIn(2)) {
    return Join({"(", ranged->text, comparison, Literal(ranged->type, random_.Below(6)), ")"});
  }
  const Type type = types_.AnyInteger();
  return Join({type->parts.empty() ? "" : random_.Pick({"all", "any"}), "(", Value(type, depth),
               comparison, Value(type, depth - 1), ")"});
}

std::optional<std::string> ExpressionGenerator::Call(const Function& function, int depth) {
  if (calls_left == 0 || cost + repeats * function.cost > kMostCost) return std::nullopt;
  const std::optional<Root> root = FindRoot([&](const Root& candidate) {
    return candidate.may_pass && candidate.space == function.space &&
           candidate.type->Contains(function.pointee, true);
  });
  if (!function.space.empty() && !root) return std::nullopt;
  --calls_left;
  cost += repeats * function.cost;
  return Join({function.name, "(",
               root ? Join({"&", Path(*root, function.pointee, depth - 1, true), ", "}) : "",
               Value(function.parameter, depth - 1), ")"});
}

std::string ExpressionGenerator::ConstantCheck() {
  const Type type = types_.AnyInteger();
  std::string pattern;
  std::string constant;
  leaves_are_literals_ = true;
  // Many are errors as constants, such as a division by zero.
  do {
    pattern = Value(type, 2);
    constant = absl::StrReplaceAll(pattern, {{"$", ""}, {"#", ""}});
  } while (
      !ParseGenerated(Join({"enable shader_int64, shader_f64; const c = ", constant, ";"})).ok());
  leaves_are_literals_ = false;
  const std::string at_run_time = absl::StrReplaceAll(pattern, {{"$u", "(io.zero + u"},
                                                                {"$i", "(i32(io.zero) + i"},
                                                                {"$vec2<u", "(io.zero + vec2<u"},
                                                                {"$vec3<u", "(io.zero + vec3<u"},
                                                                {"$vec4<u", "(io.zero + vec4<u"},
                                                                {"$", "(i32(io.zero) + "},
                                                                {"#", ")"}});
  return Join({"if any(", constant, " != ", at_run_time, ") { io.differences++; }"});
}

}  // namespace umber::test

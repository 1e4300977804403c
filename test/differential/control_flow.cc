// SPDX-License-Identifier: Apache-2.0
#include "test/differential/control_flow.h"

#include <cstring>
#include <string_view>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "fuzzers/random.h"
#include "test/differential/expressions.h"

namespace umber::test {
namespace {

constexpr char kEnablesF16[] = "enable f16; alias half = f16;";
constexpr char kLacksF16[] = "alias half = f32;";

// Each of the eight invocations has eight cells and a texel of its own. The words of `given` are
// below 4.
constexpr char kDeclarations[] = R"(
struct Results { differences: u32, zero: u32, sum: atomic<u32>, cells: array<u32> }
@group(0) @binding(0) var<storage, read_write> io: Results;
@group(0) @binding(1) var<uniform> given: vec4u;
@group(0) @binding(2) var picture: texture_2d<f32>;
@group(0) @binding(3) var nearest: sampler;
@group(0) @binding(4) var canvas: texture_storage_2d<r32uint, write>;
override limit: u32 = 2;
override enabled = true;
var<workgroup> posts: array<u32, 4>;
var<workgroup> votes: atomic<u32>;
var<private> me: u32;
var<private> trace: u32;
var<private> list: array<u32, 4>;
fn step(x: u32) -> u32 { trace = trace * 5u + x + 1u; return trace & 3u; }
@compute @workgroup_size(4) fn main(@builtin(global_invocation_id) id: vec3u) {
me = id.x; run(); io.cells[me * 8u + 7u] = trace ^ (list[0] + list[1] * 3u + list[2] * 9u + list[3] * 27u); }
)";

// In a pattern, these stand for something that is chosen anew each time:
//
//   #  a u32                  ?  a bool                    @  a variable to assign
//   `  a number below 4       \  a float that may fold to NaN or infinity
//
// $ is the counter of the loop.
struct Repetition {
  const char* opening;
  const char* closing = "}";
  bool may_continue = true;
};

constexpr Repetition kRepetitions[] = {
    {"for (var $ = 0u; $ < `u; $++) {"},
    {"for (var $ = 0u; $ < (# & 3u); $++) {"},
    {"for (var $ = 0u; $ < given.x + 2u; $++) {"},
    {"for (var $ = x; $ < 4u; $++) {"},
    {"for (var $ = 0u; $ < limit; $++) {"},
    {"for (var $ = 4u; $ < 4u; $++) {"},
    {"for (var $ = 0u; $ <= (x & 1u); $++) {"},
    {"for (var $ = 2u; $ < 3u; $--) {"},
    {"for (var $ = 0u; $ < 3u && ?; $ += 1u + step($)) {"},
    {"{ var $ = 0u; while $ < 3u && ? { $++;", "} }"},
    {"{ var $ = 0u; loop { $++; if $ > `u { break; }", "} }"},
    {"{ var $ = 0u; loop {", "continuing { $++; break if $ > `u; } } }"},
    {"{ var $ = 0u; loop {", "continuing { $++; step($); break if $ > 2u || ?; } } }"},
    {"{ var $ = 0u; loop {", "continuing { break if true; } } }"},
    {"{ var $ = 0u; loop {", "break; } }", false},
    {"{ var $ = 0u; while ? {", "break; } }", false},
};

constexpr const char* kEffects[] = {
    "@ = #;",
    "@ = `u;",
    "@++;",
    "@ += #;",
    "step(#);",
    "trace = trace * 3u + `u;",
    "io.cells[me * 8u + `u] = #;",
    "io.cells[me * 8u + `u] = `u + 4u;",
    "io.cells[me * 8u + (# & 3u)] += `u + 1u;",
    "list[#] = #;",
    "atomicAdd(&io.sum, #);",
};

constexpr const char* kRareEffects[] = {
    "pair[# & 1u] = #;",
    "textureStore(canvas, vec2(me, 0), vec4(#));",
    // Such a float, and an integer made of it, may be anything. They must still be values.
    "trace += u32(\\) & io.zero;",
    "trace += bitcast<u32>(i32(\\)) & io.zero;",
    "trace += u32(select(f32(# & 7u), \\, io.zero == 1u));",
    "if io.zero == 1u { io.cells[0] = bitcast<u32>(\\); }",
};

constexpr const char* kOperations[] = {
    "(# + `u)",       "(# - `u)",  "(# ^ #)",         "(# & 3u)", "(# % 3u)",
    "(# / (x + 0u))", "min(#, #)", "select(#, #, ?)", "list[#]",  "step(#)",
};

constexpr const char* kRareOperations[] = {
    "pair[# & 1u]",
    "u32(abs(i32(#) - 2))",
    "u32(half(# & 7u) * 1.5 + half(`))",
    "u32(dot(vec2(half(# & 3u), 2), vec2<half>(vec2(#, `u) & vec2(3))))",
    "u32(trunc(f32(# & 3u) * 1073741824.0))",
    "u32(modf(f32(x & 3u) * 1073741824.0 + 0.5).whole)",
    "u32((f32(x & 3u) * 1073741824.0) % 0.25)",
    "u32(ldexp(0.125 * f32(# & 3u), 128) * 0x1p-125f)",
    "u32(textureLoad(picture, vec2(#, `u) & vec2(3), 0).y)",
    "u32(textureSampleLevel(picture, nearest, vec2(f32(# & 3u) + 0.5, `.5) / 4, 0).x)",
    "textureDimensions(picture).x",
};

constexpr const char* kNotFinite[] = {"(1 / zero)",    "(-1 / zero)",    "(zero / zero)",
                                      "log2(zero)",    "sqrt(zero - 1)", "(1 / f32(x))",
                                      "exp(zero + 99)"};

constexpr const char* kFloatFunctions[] = {"",      "",      "log",  "log2",  "asin",       "acos",
                                           "sqrt",  "sin",   "tanh", "acosh", "asinh",      "atanh",
                                           "trunc", "fract", "sign", "exp2",  "inverseSqrt"};

// Steps that all invocations take together. They stand between the statements of `run`.
constexpr const char* kExchanges[] = {
    "posts[me & 3u] = #; workgroupBarrier(); a = posts[# & 3u]; workgroupBarrier();",
    "if (me & 3u) == `u { posts[0] = #; } if workgroupUniformLoad(&posts[0]) > 1u { "
    "posts[me & 3u] = #; b = workgroupUniformLoad(&posts[`]); }",
    "while workgroupUniformLoad(&votes) < 5u * `u { atomicAdd(&votes, 1u + (# & 1u)); step(1u); }",
    "for (var turn = 0u; turn < given.y; turn++) { atomicAdd(&votes, # & 1u); "
    "step(workgroupUniformLoad(&votes)); }",
};

class ControlFlowGenerator {
 public:
  explicit ControlFlowGenerator(uint64_t seed) : random_(seed) {}

  GeneratedProgram Generate() {
    for (uint32_t count = 1 + random_.Below(2); count > 0; --count) AddFunction();
    AddRun();
    const bool uses_half = absl::StrContains(text_, "half");
    GeneratedProgram program = {Join({uses_half ? kEnablesF16 : kLacksF16, kDeclarations, text_}),
                                AnyScene()};
    if (random_.OneIn(2)) program.overrides.push_back({"limit", 1.0 * random_.Below(4)});
    if (random_.OneIn(2)) program.overrides.push_back({"enabled", 0});
    return program;
  }

 private:
  // Where the statement that is being written can jump to.
  struct Exits {
    bool may_break = false;
    bool may_continue = false;
    std::string_view return_pattern;  // Empty if it must not return.
  };

  template <typename T>
  static Bytes BytesOf(const std::vector<T>& values) {
    Bytes bytes(values.size() * sizeof(T));
    std::memcpy(bytes.data(), values.data(), bytes.size());
    return bytes;
  }

  Scene AnyScene() {
    std::vector<uint32_t> given(4);
    for (uint32_t& word : given) word = random_.Below(4);
    std::vector<float> texels(size_t{4} * 4 * 4);
    for (float& channel : texels) channel = static_cast<float>(random_.Below(4));

    Scene scene;
    scene.workgroups = {2, 1, 1};
    scene.buffers = {{{0, 0}, Bytes(size_t{4} * (4 + 8 * 8))}, {{0, 1}, BytesOf(given)}};
    scene.textures = {
        {.point = {0, 2}, .size = {4, 4, 1}, .data = BytesOf(texels)},
        {.point = {0, 4}, .format = Format::kR32Uint, .size = {8, 1, 1}, .data = Bytes(32)}};
    scene.samplers = {{.point = {0, 3}}};
    return scene;
  }

  std::string Fill(std::string_view pattern, int depth = 1) {
    std::string text;
    for (const char letter : pattern) {
      switch (letter) {
        case '#': text += Value(depth); break;
        case '?': text += Condition(depth); break;
        case '@': text += random_.Pick({"a", "a", "b"}); break;
        case '`': text += std::to_string(random_.Below(4)); break;
        case '\\': text += NotFinite(); break;
        default: text += letter;
      }
    }
    return text;
  }
  void Line(std::string_view pattern) { text_ += Fill(pattern) + "\n"; }

  // Never a const-expression, which could be an error.
  std::string Value(int depth) {
    if (depth > 0 && random_.OneIn(8)) return Fill(random_.Pick(kRareOperations), depth - 1);
    if (depth > 0 && random_.OneIn(3)) return Fill(random_.Pick(kOperations), depth - 1);
    if (!counters_.empty() && random_.OneIn(2)) return random_.Pick(counters_);
    return Fill(random_.Pick({"a", "a", "b", "x", "x", "given[`]", "(me & 3u)", "(trace & 3u)",
                              "io.cells[me * 8u + `u]"}));
  }

  std::string Condition(int depth) {
    if (depth > 0 && random_.OneIn(6)) {
      return Fill(random_.Pick({"(? && ?)", "(? || ?)", "!?"}), depth - 1);
    }
    if (random_.OneIn(12)) return random_.Pick({"enabled", "enabled", "true", "false"});
    return Fill(random_.Pick({"(# == `u)", "(# != `u)", "(# < `u)", "(# > `u)", "(# < #)",
                              "((# & 1u) == 0u)"}),
                depth);
  }

  std::string NotFinite() {
    if (random_.OneIn(6)) return Join({"pow(", random_.Pick(kNotFinite), ", 2.5)"});
    return Join({random_.Pick(kFloatFunctions), "(", random_.Pick(kNotFinite), ")"});
  }

  void DeclareLocals() {
    Line(random_.Pick({"var a = x;", "var a = given[`];", "var a = `u;"}));
    Line(random_.Pick({"var b = me & 3u;", "var b = 0u;"}));
    Line("var pair = vec2(x, 1u); let zero = 0.0;");
  }

  void AddFunction() {
    const std::string name = "f" + std::to_string(calls_.size());
    const bool has_result = !random_.OneIn(3);
    Line(Join({"fn ", name, "(x: u32)", has_result ? " -> u32 {" : " {"}));
    DeclareLocals();
    statements_left_ = 7;
    calls_left_ = 1;
    const Exits exits = {.return_pattern = has_result ? "return #;" : "return;"};
    while (statements_left_ > 0) Compound(exits, 4);
    Line("step(a + b * 4u + pair.x + pair.y);");
    if (has_result) Line(exits.return_pattern);
    Line("}");
    calls_.push_back(has_result ? Join({"a = ", name, "(_); step(a);"}) : name + "(_);");
  }

  // It never returns early, so that its barriers are in uniform control flow.
  void AddRun() {
    Line("fn run() {");
    Line("let x = `u;");
    DeclareLocals();
    Call(calls_.back());
    if (random_.OneIn(3)) Line(random_.Pick(kExchanges));
    statements_left_ = 3;
    calls_left_ = 1;
    Compound({}, 3);
    if (random_.OneIn(2)) Call(calls_.front());
    Line("step(a + b * 4u + pair.x + pair.y);");
    Line("}");
  }

  // With a constant for its argument, much of a function folds.
  void Call(const std::string& pattern) {
    Line(absl::StrReplaceAll(pattern, {{"_", random_.Pick({"`u", "4u", "given[`]", "#"})}}));
  }

  void Block(const Exits& exits, int depth) {
    for (uint32_t count = random_.Pick({1U, 1U, 2U, 2U, 3U}); count > 0; --count) {
      Statement(exits, depth - 1);
    }
    if (random_.OneIn(4)) Jump(exits);
  }

  void Statement(const Exits& exits, int depth) {
    if (depth > 0 && statements_left_ > 0 && !random_.OneIn(3)) return Compound(exits, depth);
    --statements_left_;
    if (random_.OneIn(3)) {
      Line("if ? {");
      if (random_.OneIn(2)) Line(random_.Pick(kEffects));
      Jump(exits);
      return Line("}");
    }
    if (!calls_.empty() && calls_left_ > 0 && random_.OneIn(6)) {
      --calls_left_;
      return Call(random_.Pick(calls_));
    }
    Line(random_.OneIn(6) ? random_.Pick(kRareEffects) : random_.Pick(kEffects));
  }

  void Jump(const Exits& exits) {
    std::vector<std::string_view> jumps;
    if (exits.may_break) jumps.emplace_back("break;");
    if (exits.may_continue) jumps.emplace_back("continue;");
    if (!exits.return_pattern.empty()) jumps.push_back(exits.return_pattern);
    if (!jumps.empty()) Line(random_.Pick(jumps));
  }

  void Compound(const Exits& exits, int depth) {
    --statements_left_;
    switch (random_.Below(5)) {
      case 0: return If(exits, depth);
      case 1:
      case 2: return Switch(exits, depth);
      default: return Loop(exits, depth);
    }
  }

  void If(const Exits& exits, int depth) {
    Line("if ? {");
    Block(exits, depth);
    while (random_.OneIn(4)) {
      Line("} else if ? {");
      Block(exits, depth);
    }
    if (random_.OneIn(2)) {
      Line("} else {");
      Block(exits, depth);
    }
    Line("}");
  }

  void Switch(Exits exits, int depth) {
    using Clauses = std::vector<const char*>;
    const Clauses clauses = random_.Pick<Clauses>({{"default"},
                                                   {"case 1", "default"},
                                                   {"default", "case 0, 2"},
                                                   {"case 0", "case 1", "default"},
                                                   {"case 3", "case 0, default", "case 1, 2"}});
    const bool is_state_machine = random_.OneIn(3);
    Line(is_state_machine ? "switch a {" : random_.Pick({"switch # {", "switch i32(#) - 1 {"}));
    exits.may_break = true;
    for (const char* clause : clauses) {
      Line(Join({clause, " {"}));
      if (is_state_machine) Line("a = `u;");
      if (!random_.OneIn(5)) Block(exits, depth);
      Line("}");
    }
    Line("}");
  }

  void Loop(Exits exits, int depth) {
    const Repetition shape = random_.Pick(kRepetitions);
    const std::string counter = "i" + std::to_string(counters_.size());
    exits.may_break = true;
    exits.may_continue = shape.may_continue;
    Line(absl::StrReplaceAll(shape.opening, {{"$", counter}}));
    counters_.push_back(counter);
    Block(exits, depth);
    counters_.pop_back();
    Line(absl::StrReplaceAll(shape.closing, {{"$", counter}}));
  }

  fuzz::Random random_;
  std::string text_;
  std::vector<std::string> calls_;     // A statement for each function, with `_` as its argument.
  std::vector<std::string> counters_;  // Of the loops around.
  int statements_left_ = 0;
  int calls_left_ = 0;
};

}  // namespace

GeneratedProgram GenerateControlFlow(uint64_t seed) {
  return ControlFlowGenerator(seed).Generate();
}

std::string WithoutF16(const std::string& source) {
  return absl::StrReplaceAll(source, {{kEnablesF16, kLacksF16}});
}

}  // namespace umber::test

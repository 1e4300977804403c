// SPDX-License-Identifier: Apache-2.0
//
// The statements, functions and buffers of generated programs.
#include "test/differential/generator.h"

#include <cstring>
#include <utility>

#include "absl/strings/str_replace.h"
#include "test/differential/expressions.h"

namespace umber::test {
namespace {

constexpr uint32_t kGuardBytes = 256;
constexpr uint32_t kMostIterations = 6;

// `$` is the counter, `#` a value from 0 to 3, and `?` a condition.
struct LoopShape {
  const char* counter;
  const char* opening;
  const char* closing = "}";
};

constexpr LoopShape kLoopShapes[] = {
    {"u32", "for (var $ = 0u; $ < 4u; $++) {"},
    {"u32", "for (var $ = #; $ <= 4u; $ += 1u + #) {"},
    {"u32", "for (var $ = 0u; $ <= #; $ = $ + 1u) {"},
    {"u32", "for (var $ = 1u; $ < 9u; $ *= 2u) {"},
    {"u32", "for (var $ = 8u; $ > 0u; $ >>= 1u) {"},
    {"u32", "for (var $ = 3u; $ < 4u; $--) {"},
    {"u32", "for (var $ = 4294967294u; $ != 3u; $++) {"},
    {"u32", "for (var $ = 0u; $ < 4u; $++) { if ? { $ += 2u; }"},
    {"u32", "for (var $ = 0u; ($ < 5u) && ?; $++) {"},
    {"u32", "for (var $ = 5u; ($ >= 2u) && ($ < 9u); $ -= 3u) {"},
    {"i32", "for (var $ = -1; $ < 3; $++) {"},
    {"i32", "for (var $ = 4; $ >= 0; $--) {"},
    {"i32", "for (var $ = i32(#) - 2; 2 > $; $ += 1) {"},
    {"i32", "for (var $ = 2147483645; $ > 0; $++) {"},
    {"i32", "{ var $ = 0; while $ < 4 { $++;", "} }"},
    {"i32", "{ var $ = 0; loop { if $ >= 4 { break; }", "continuing { $++; } } }"},
    {"u32", "{ var $ = 0u; loop {", "continuing { $++; break if $ > 3u; } } }"},
    {"u32", "{ var $ = #; loop { let $_step = 1u + #;",
     "continuing { $ += $_step; break if ? || ($ >= 4u); } } }"},
    // Range analysis knows nothing of `io.zero`, so these loops get a test and an unguarded copy.
    {"u32",
     "{ let $_n = (# + 2u) ^ io.zero; let $_s = (1u + (# & 1u)) ^ io.zero; "
     "for (var $ = io.zero; $ < $_n; $ += $_s) {",
     "} }"},
    {"i32",
     "{ let $_n = i32((# + 1u) ^ io.zero); for (var $ = i32(io.zero) - i32(# & 1u); $ <= $_n; $ += "
     "2) {",
     "} }"},
};

class ProgramGenerator {
 public:
  ProgramGenerator(uint64_t seed, NativeFeatures native)
      : native_(native), random_(seed), types_(random_, native) {}

  GeneratedProgram Generate() {
    const Type shared = types_.Any(2);
    const Type passed = types_.Any(2);
    const Type uniform = types_.Any(2);
    const Type element = types_.Any(1);
    const Type words = types_.Array(types_.Scalar("u32"), 4);
    const Type numbers = types_.Array(types_.Scalar("i32"), 3);
    text_ = absl::StrReplaceAll(kModuleScope, {{"BUFFERS", kUsesAllBuffers},
                                               {"SHARED", shared->name},
                                               {"PASSED", passed->name},
                                               {"UNIFORM", uniform->name},
                                               {"ELEMENT", element->name}});
    expressions_.roots = {
        {"constants", uniform},
        {.text = "inputs", .type = element, .is_unsized = true},
        {"shared_private", shared, "private"},
        {"shared_workgroup", shared, "workgroup"},
        {"io.data", shared, "storage"},
        {.text = "io.tail", .type = element, .space = "storage", .is_unsized = true},
        {"io.words", words, "storage"},
        {"io.numbers", numbers, "storage"}};
    if (native_.binding_arrays) AddBindingArrays(shared, uniform);
    if (native_.atomic64) AddAtomics();
    for (int i = 0; i < 4; ++i) AddFunction(passed, shared);

    Line("fn run() {");
    Line("var local = owned[1];");
    if (native_.atomic64) Line("for (var i = 0; i < 3; i++) { model[i] = atomicLoad(&cells[i]); }");
    expressions_.roots.insert(expressions_.roots.end(),
                              {{"local", passed, "function", true},
                               {"owned_private", passed, "private", true},
                               {"owned_workgroup", passed, "workgroup", true},
                               {"owned", types_.Array(passed, 2), "storage", true}});
    BeginFunction(nullptr);
    for (int i = 0; i < 2; ++i) Line(expressions_.ConstantCheck());
    for (int i = 0; i < 2; ++i) GuardedIndex();
    for (int i = 0; i < 8; ++i) Statement(2);
    Line("io.local = local;");
    Line("}");

    // Generous, for the padding between the members.
    const uint32_t io_size = 1024 + 3 * (shared->size + passed->size + element->size);
    Scene scene;
    for (const uint32_t size : {io_size, 2 * passed->size, uniform->size, 5 * element->size / 2}) {
      scene.buffers.push_back(AnyBuffer(static_cast<uint32_t>(scene.buffers.size()), size));
    }
    scene.buffers.insert(scene.buffers.end(), native_buffers_.begin(), native_buffers_.end());
    std::memset(&scene.buffers[0].data[kGuardBytes], 0, 8);
    return {types_.declarations() + text_, scene};
  }

 private:
  using Type = const GeneratedType*;
  using Root = ExpressionGenerator::Root;

  static constexpr const char* kModuleScope = R"(struct Io {
differences: u32, zero: u32, hash: u32, count: atomic<u32>, words: array<u32, 4>, numbers: array<i32, 3>,
data: SHARED, shared_copies: array<SHARED, 2>, local: PASSED, owned_copies: array<PASSED, 2>, tail: array<ELEMENT> }
@group(0) @binding(0) var<storage, read_write> io: Io;
@group(0) @binding(1) var<storage, read_write> owned: array<PASSED, 2>;
@group(0) @binding(2) var<uniform> constants: UNIFORM;
@group(0) @binding(3) var<storage> inputs: array<ELEMENT>;
var<private> shared_private: SHARED;
var<private> owned_private: PASSED;
var<workgroup> shared_workgroup: SHARED;
var<workgroup> owned_workgroup: PASSED;
var<private> hash: u32;
fn note(x: u32) -> u32 { hash = hash * 31u + x; io.words[hash >> 30u] ^= x; return hash >> 29u; }
@compute @workgroup_size(1) fn main() {
BUFFERS
shared_private = io.data;
run();
io.hash = hash;
io.shared_copies = array(shared_private, shared_workgroup);
io.owned_copies = array(owned_private, owned_workgroup);
}
)";

  // As an f32, each word is a normal number, which every device copies unchanged.
  Buffer AnyBuffer(uint32_t binding, uint32_t least_size) {
    const uint32_t size = (least_size + 15) / 16 * 16;
    Buffer buffer = {{0, binding}, Bytes(size + 2 * kGuardBytes), kGuardBytes, size};
    for (size_t at = 0; at < buffer.data.size(); at += 4) {
      const uint32_t exponent = 120 + random_.Below(42);
      const uint32_t word = (random_.Word() & 0x807FFFFF) | exponent << 23;
      std::memcpy(&buffer.data[at], &word, sizeof(word));
    }
    return buffer;
  }

  // Each of `slots` starts with its own index, so the program can tell which one it has reached.
  void AddBindingArrays(Type written, Type uniform) {
    slot_count_ = 1 + random_.Below(3);
    const std::string size = random_.OneIn(2) ? "" : ", " + std::to_string(slot_count_);
    Line(Join({"struct Slot { id: u32, data: ", written->name, " }"}));
    Line(Join({"struct Table { data: ", uniform->name, " }"}));
    Line(Join(
        {"@group(0) @binding(4) var<storage, read_write> slots: binding_array<Slot", size, ">;"}));
    Line("@group(0) @binding(5) var<uniform> tables: binding_array<Table, 2>;");
    for (uint32_t id = 0; id < slot_count_; ++id) {
      Buffer& slot = native_buffers_.emplace_back(AnyBuffer(4, written->align + written->size));
      std::memcpy(&slot.data[kGuardBytes], &id, sizeof(id));
    }
    for (int i = 0; i < 2; ++i) native_buffers_.push_back(AnyBuffer(5, uniform->size));
    expressions_.roots.insert(
        expressions_.roots.end(),
        {{.text = "tables", .type = uniform, .buffers = 2},
         {.text = "slots", .type = written, .space = "storage", .buffers = slot_count_}});
  }

  // `model` follows the atomics by plain arithmetic.
  void AddAtomics() {
    cell_ = types_.Scalar(random_.Pick({"u64", "i64"}));
    const bool is_bound = random_.OneIn(2);
    Line(Join({is_bound ? "@group(0) @binding(6) var<storage, read_write>" : "var<workgroup>",
               " cells: array<atomic<", cell_->name, ">, 3>;"}));
    Line(Join({"var<private> model: array<", cell_->name, ", 3>;"}));
    if (is_bound) native_buffers_.push_back(AnyBuffer(6, 3 * cell_->size));
  }

  // All targets share the clamp, so comparing them would not show a wrong one.
  void BindingArrayCheck() {
    Line(Join({"{ let i = ", expressions_.Index(slot_count_, 2), "; if slots[i].id != min(u32(i), ",
               std::to_string(slot_count_ - 1), "u) { io.differences++; } }"}));
  }

  void AtomicCheck() {
    const auto [builtin, result] =
        random_.Pick<std::pair<const char*, const char*>>({{"Add", "old + v"},
                                                           {"Sub", "old - v"},
                                                           {"Min", "min(old, v)"},
                                                           {"Max", "max(old, v)"},
                                                           {"And", "old & v"},
                                                           {"Or", "old | v"},
                                                           {"Xor", "old ^ v"},
                                                           {"Exchange", "v"}});
    Line(Join({"{ let i = ", expressions_.Index(3, 2), "; let v = ", Value(cell_),
               "; let old = atomic", builtin, "(&cells[i], v); if old != model[i] { ",
               "io.differences++; } model[i] = ", result, "; note(u32(old >> 29u)); }"}));
  }

  void Line(const std::string& line) { text_ += line + "\n"; }
  std::string NewName() { return "v" + std::to_string(name_count_++); }
  std::string Value(Type type) { return expressions_.Value(type, 2); }

  void BeginFunction(Type result) {
    result_ = result;
    expressions_.cost = 0;
    expressions_.calls_left = result == nullptr ? 6 : 1;
  }

  void AddFunction(Type passed, Type shared) {
    ExpressionGenerator::Function function = {
        NewName(), random_.OneIn(3) ? types_.AnyPartOf(shared) : types_.AnyInteger(),
        types_.AnyPartOf(passed),
        random_.Pick({"", "function", "function", "private", "workgroup", "storage"}),
        types_.AnyInteger()};
    const size_t scope = expressions_.roots.size();
    std::string pointer;
    if (!function.space.empty()) {
      pointer = Join({"p: ptr<", function.space, ", ", function.pointee->name,
                      function.space == "storage" ? ", read_write>, " : ">, "});
      expressions_.roots.push_back({"(*p)", function.pointee, function.space, true});
    }
    expressions_.roots.push_back(
        {"x", function.parameter, "", false, function.parameter->parts.empty()});
    Line(Join({"fn ", function.name, "(", pointer, "x: ", function.parameter->name, ") -> ",
               function.result->name, " {"}));
    BeginFunction(function.result);
    for (int i = 0; i < 2; ++i) Statement(1);
    Line(Join({"return ", Value(function.result), ";"}));
    Line("}");
    expressions_.roots.resize(scope);
    function.cost = expressions_.cost;
    expressions_.functions.push_back(function);
  }

  void Block(int depth) {
    const size_t scope = expressions_.roots.size();
    for (uint32_t count = 1 + random_.Below(3); count > 0; --count) Statement(depth - 1);
    expressions_.roots.resize(scope);
  }

  void Statement(int depth) {
    expressions_.cost += expressions_.repeats;
    if (native_.binding_arrays && random_.OneIn(6)) BindingArrayCheck();
    if (native_.atomic64 && random_.OneIn(4)) AtomicCheck();
    switch (random_.Below(depth > 0 ? 14 : 9)) {
      case 0:
      case 1: return Declaration();
      case 2: return Jump();
      case 3: return Line(Join({"note(", Value(types_.Scalar("u32")), ");"}));
      case 4: return CallStatement();
      case 9:
      case 10: return If(depth);
      case 11: return Switch(depth);
      case 12:
      case 13: return Loop(depth);
      default: return Assignment();
    }
  }

  Root AnyVariable() {
    return expressions_.FindRoot([](const Root& root) { return !root.space.empty(); }).value();
  }

  void Declaration() {
    const std::string name = NewName();
    const Root root = AnyVariable();
    const Type type = types_.AnyPartOf(root.type);
    Root declared = {name, type};
    switch (random_.Below(5)) {
      case 0:
        Line(Join({"let ", name, " = &", expressions_.Path(root, type, 2, true), ";"}));
        declared = {Join({"(*", name, ")"}), type, root.space, root.may_pass};
        break;
      case 1:
        Line(Join(
            {"var ", name, ": ", type->name, random_.OneIn(2) ? "" : " = " + Value(type), ";"}));
        declared = {name, type, "function", true};
        break;
      case 2: Line(Join({"let ", name, " = ", Value(type), ";"})); break;
      default: {
        const bool is_var = random_.OneIn(3);
        declared = {name, types_.Scalar(random_.Pick({"u32", "i32"})), is_var ? "function" : "",
                    is_var, true};
        Line(Join({is_var ? "var " : "let ", name, " = ", Value(declared.type),
                   random_.Pick({" % 7;", " & 7;", " % 4;"})}));
      }
    }
    expressions_.roots.push_back(declared);
  }

  void Assignment() {
    const Root root = AnyVariable();
    Type type = types_.AnyPartOf(root.type);
    if (random_.OneIn(2)) type = type->Scalar();
    std::string place = expressions_.Path(root, type, 2);
    if (type->kind == GeneratedType::Kind::kVector && random_.OneIn(4)) {
      place += type->parts.size() == 2 ? ".yx" : ".zx";
      type = types_.Vector(type->Scalar(), 2);
    }
    if (type->IsInteger() && type->parts.empty() && random_.OneIn(6)) {
      return Line(place + random_.Pick({"++;", "--;"}));
    }
    const bool compound = type->IsInteger() && random_.OneIn(2);
    Line(Join({place, " ", compound ? expressions_.Operator() : "", "= ", Value(type), ";"}));
  }

  void CallStatement() {
    if (expressions_.functions.empty()) return Assignment();
    const auto call = expressions_.Call(random_.Pick(expressions_.functions), 2);
    call ? Line(*call + ";") : Assignment();
  }

  void Jump() {
    const bool in_loop = expressions_.repeats > 1;
    // Leaving the outermost function would skip most of the program.
    if (!in_loop && result_ == nullptr) return Assignment();
    Line(Join({"if ", expressions_.Condition(1), " { ",
               result_ != nullptr && (!in_loop || random_.OneIn(3))
                   ? "return " + Value(result_)
                   : random_.Pick({"break", "continue"}),
               "; }"}));
  }

  void If(int depth) {
    Line(Join({"if ", expressions_.Condition(2), " {"}));
    Block(depth);
    while (random_.OneIn(4)) {
      Line(Join({"} else if ", expressions_.Condition(1), " {"}));
      Block(depth);
    }
    if (random_.OneIn(2)) {
      Line("} else {");
      Block(depth);
    }
    Line("}");
  }

  void Switch(int depth) {
    Line(Join({"switch ", Value(types_.Scalar(random_.Pick({"u32", "i32"}))), " & 3 {"}));
    for (const char* clause : {"case 0, 3 {", random_.Pick({"default {", "case 1, default {"})}) {
      Line(clause);
      Block(depth);
      Line("}");
    }
    Line("}");
  }

  // Loops an index over and past an array, under a condition that bounds it rightly or off by one.
  void GuardedIndex() {
    const uint32_t low = 1 + random_.Below(3);
    const std::string inside =
        Join({random_.Pick({"$ >= L", "$ > L - 1", "L <= $", "!($ < L)"}),
              random_.Pick({" && $ <= H", " && $ < H + 1", " && H >= $", " && !($ > H)"})});
    const std::string line = Join(
        {"for (var $ = ", random_.Pick({"0u", "-2"}), "; $ < 9; $++) { ",
         random_.Pick({"if ? { # }", "if !(?) { continue; } #", "if !(?) {} else { # }"}), " }"});
    const std::string filled =
        absl::StrReplaceAll(line, {{"?", inside}, {"#", "note(io.words[$ - B]);"}});
    Line(absl::StrReplaceAll(filled, {{"$", NewName()},
                                      {"L", std::to_string(low)},
                                      {"H", std::to_string(low + random_.Pick({3U, 4U}))},
                                      {"B", std::to_string(low + random_.Pick({0U, 0U, 1U}))}}));
  }

  void Loop(int depth) {
    const LoopShape shape = random_.Pick(kLoopShapes);
    const std::string name = NewName();
    const auto filled = [&](const char* pattern) {
      return absl::StrReplaceAll(
          pattern, {{"$", name},
                    {"#", Join({"(", expressions_.Value(types_.Scalar("u32"), 1), " & 3u)"})},
                    {"?", expressions_.Condition(1)}});
    };
    expressions_.repeats *= kMostIterations;
    Line(filled(shape.opening));
    expressions_.roots.push_back({name, types_.Scalar(shape.counter), "", false, true});
    Block(depth);
    Line(filled(shape.closing));
    expressions_.roots.pop_back();
    expressions_.repeats /= kMostIterations;
  }

  NativeFeatures native_;
  std::vector<Buffer> native_buffers_;
  uint32_t slot_count_ = 0;
  Type cell_ = nullptr;
  fuzz::Random random_;
  GeneratedTypes types_;
  ExpressionGenerator expressions_{random_, types_};
  std::string text_;
  Type result_ = nullptr;  // Of the function being written.
  uint32_t name_count_ = 0;
};

}  // namespace

GeneratedProgram GenerateProgram(uint64_t seed, NativeFeatures native) {
  GeneratedProgram program = ProgramGenerator(seed, native).Generate();
  if (native.int64 || native.atomic64) program.source.insert(0, "enable shader_int64;\n");
  if (native.f64) program.source.insert(0, "enable shader_f64;\n");
  if (native.binding_arrays) program.source.insert(0, "enable wgpu_binding_array;\n");
  return program;
}

}  // namespace umber::test

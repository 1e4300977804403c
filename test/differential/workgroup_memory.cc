// SPDX-License-Identifier: Apache-2.0
#include "test/differential/workgroup_memory.h"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "fuzzers/random.h"

namespace umber::test {
namespace {

// Each probe has a variable of its own. The analysis tracks only 63, so the last three are past it.
constexpr uint32_t kProbes = 66;

// `never` is false, `always` is true, and `odd` differs between invocations.
constexpr char kPreamble[] = R"(
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
@group(0) @binding(1) var<uniform> zero: u32;
override off = false;
struct Ids { @builtin(local_invocation_id) local: vec3u, @builtin(global_invocation_id) all: vec3u }
fn look(probe: u32, value: u32) { if (value | 7) != 7 { out[1 + probe] = 1; } }
)";
constexpr char kStart[] = R"(
fn main(ids: Ids, @builtin(local_invocation_index) index: u32) {
let id = ids.local; let never = zero != 0; let always = !never; let odd = (index & 1) == 1;
if never { return; }
)";

// In these, STORE fills the variable if all goes well, OTHER does so in another order, SYNC is a
// barrier, READ reads it all, and GUARD is a condition at the edge of letting every owner through.
constexpr const char* kSoundShapes[] = {
    "STORE SYNC READ",
    "if GUARD { STORE } SYNC READ",
    "let passes = GUARD; if passes && GUARD { STORE } SYNC READ",
    "if odd { STORE } else { STORE } SYNC READ",
    "for (var i = 0u; i <= zero; i++) { STORE SYNC READ }",
    "if never { return; } else { { STORE } } if always { SYNC READ }",
};
constexpr const char* kUnsoundShapes[] = {
    "STORE READ SYNC",
    "SYNC STORE READ",
    "READ STORE SYNC",
    "STORE if never { SYNC } READ",
    "STORE if always {} else { SYNC } READ",
    "STORE if off { SYNC } READ",
    "if never { STORE } SYNC READ",
    "if never { STORE SYNC } READ",
    "if never { STORE SYNC } else { READ }",
    "if odd { STORE } SYNC READ",
    "if GUARD {} else { STORE } SYNC READ",
    "if GUARD && odd { STORE } SYNC READ",
    "if odd { STORE } else { OTHER } SYNC READ",
    "if index < 2 { STORE } else { OTHER } SYNC READ",
    "if id.y == 0 { OTHER } else { STORE } SYNC READ",
    "if never { STORE return; } SYNC READ",
    "if always {} else { STORE return; } SYNC READ",
    "for (var i = 0u; i < zero; i++) { STORE } SYNC READ",
    "for (var i = 0u; i <= zero; i++) { READ STORE SYNC }",
    "loop { if always { break; } STORE break; } SYNC READ",
    "loop { if always { continue; } STORE continuing { SYNC READ break if always; } }",
    "switch zero { case 1 { STORE } default {} } SYNC READ",
    "switch zero { case 1 { STORE SYNC } default { READ } }",
    "switch zero { default { if always { break; } STORE } } SYNC READ",
};

class WorkgroupMemoryGenerator {
 public:
  explicit WorkgroupMemoryGenerator(uint64_t seed)
      : random_(seed),
        size_(random_.Pick<std::array<uint32_t, 3>>(
            {{8, 1, 1}, {4, 2, 1}, {3, 3, 1}, {2, 3, 2}, {1, 4, 2}, {3, 1, 2}})) {}

  GeneratedProgram Generate() {
    for (uint32_t probe = 0; probe < kProbes; ++probe) AddProbe(probe);
    return {absl::StrCat(kPreamble, declarations_, "@compute @workgroup_size(", size_[0], ", ",
                         size_[1], ", ", size_[2], ")", kStart, body_, "}\n"),
            {.buffers = {{.data = Bytes((1 + kProbes) * sizeof(uint32_t))},
                         {.point = {0, 1}, .data = Bytes(16)}},
             .workgroups = {2, 1, 1}}};
  }

 private:
  // An index, and the number of elements that it looks like reaching.
  struct Index {
    std::string text;
    uint32_t count;
    std::string other;  // It gives the elements to other invocations.
  };

  uint32_t Near(uint32_t number) {
    return random_.OneIn(5) ? number + random_.Pick({1U, ~0U}) : number;
  }

  Index AnyIndex() {
    const uint32_t a = random_.Below(3);
    const uint32_t b = (a + 1 + random_.Below(2)) % 3;
    const std::string first = absl::StrCat("id.", std::string(1, "xyz"[a]));
    const std::string second = absl::StrCat("id.", std::string(1, "xyz"[b]));
    const std::string turned = absl::StrCat(second, " * ", size_[a], " + ", first);
    const Index index = random_.Pick<Index>(
        {{"index", size_[0] * size_[1] * size_[2],
          absl::StrCat("(id.x * ", size_[1], " + id.y) * ", size_[2], " + id.z")},
         {first, size_[a], second},
         {absl::StrCat("id.zxy.", std::string(1, "yzx"[a])), size_[Near(a + 3) % 3], second},
         {absl::StrCat(first, " * ", Near(size_[b]), " + ", second), size_[a] * size_[b], turned},
         {absl::StrCat(second, " + ", Near(size_[b]), " * ", first), size_[a] * size_[b], turned}});
    if (!random_.OneIn(4)) return index;
    return {absl::StrReplaceAll(
                random_.Pick({"u32(i32(@))", "@ + 1", "(@) * 2", "min(@, LAST)", "min(@, LAST) * 1",
                              "(@) * (@)", "(@) * (1 + @)", "@ + zero", "@ + 0xFFFFFFFF",
                              "(@) * 0x80000001 * 0x80000001", "(@) & 2", "ids.all.x + @"}),
                {{"@", index.text},
                 {"LAST", absl::StrCat(std::max(index.count, 2U) - 1 - random_.Below(2))}}),
            index.count, index.other};
  }

  std::string GuardFor(const Index& index) {
    const std::string subject = random_.OneIn(4) ? AnyIndex().text : index.text;
    const uint32_t limit = index.count - random_.Below(2);
    switch (random_.Below(index.count == 1 ? 5 : 3)) {
      case 0: return absl::StrCat("(", subject, ") < ", limit);
      case 1: return absl::StrCat("(", subject, ") + 1 <= ", limit);
      case 2: return absl::StrCat("(", subject, ") <= ", std::max(limit, 1U) - 1);
      default:
        return absl::StrCat("(", subject, ") ",
                            random_.Pick({"== 0", "== 0", "== 99", "> 99", "== id.y + 99"}));
    }
  }

  void AddProbe(uint32_t probe) {
    const std::string name = absl::StrCat("v", probe);
    // The element's type, what is stored to it, and how the element at @ is read.
    struct Element {
      const char* type;
      const char* store;
      const char* read;
    };
    const auto element =
        random_.Pick<Element>({{"u32", "@ = 7;", "@"},
                               {"u32", "@ = 7;", "*(&@)"},
                               {"u32", "@ = 7;", "@"},
                               {"u32", "@ |= 7;", "@"},
                               {"vec2u", "@ = vec2(7);", "@.y"},
                               {"vec2u", "@.x = 7;", "@.y"},
                               {"atomic<u32>", "atomicStore(&@, 7);", "atomicLoad(&@)"}});
    std::string type = element.type;
    std::string place, other, every, loops;
    Index outermost = {"index", 1, ""};
    const uint32_t levels = random_.Pick({0, 1, 1, 1, 2, 2});
    for (uint32_t level = 0; level < levels; ++level) {
      outermost = AnyIndex();
      outermost.count = std::max(Near(outermost.count), 1U);
      type = absl::StrCat("array<", type, ", ", outermost.count, ">");
      place = absl::StrCat("[", outermost.text, "]", place);
      other = absl::StrCat("[", outermost.other, "]", other);
      every = absl::StrCat("[e", level, "]", every);
      absl::StrAppend(&loops, "for (var e", level, " = 0; e", level, " < ", outermost.count, "; e",
                      level, "++) { ");
    }
    const auto at = [&](const char* pattern, const std::string& path) {
      return absl::StrReplaceAll(pattern, {{"@", name + path}});
    };
    std::string read = absl::StrCat(loops, "look(", probe, ", ", at(element.read, every), "); ",
                                    std::string(levels, '}'));
    absl::StrAppend(&declarations_, "var<workgroup> ", name, ": ", type, ";\n");
    if (random_.OneIn(3)) {
      absl::StrAppend(&declarations_, "fn read_", name, "() { ", read, " }\n");
      read = absl::StrCat("read_", name, "();");
    }
    const char* shape =
        random_.OneIn(3) ? random_.Pick(kUnsoundShapes) : random_.Pick(kSoundShapes);
    absl::StrAppend(&body_, "{ ",
                    absl::StrReplaceAll(shape, {{"STORE", at(element.store, place)},
                                                {"OTHER", at(element.store, other)},
                                                {"SYNC", "workgroupBarrier();"},
                                                {"READ", read},
                                                {"GUARD", "(" + GuardFor(outermost) + ")"}}),
                    " }\n");
  }

  fuzz::Random random_;
  const std::array<uint32_t, 3> size_;
  std::string declarations_;
  std::string body_;
};

}  // namespace

GeneratedProgram GenerateWorkgroupMemory(uint64_t seed) {
  return WorkgroupMemoryGenerator(seed).Generate();
}

}  // namespace umber::test

// SPDX-License-Identifier: Apache-2.0
//
// The answers of a session. In a source, `$` stands for the cursor.
#include "umber/query.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "src/ast/names/predeclared.h"

namespace umber::query {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::IsSupersetOf;
using testing::Not;
using testing::UnorderedElementsAre;

class QueryTest : public testing::Test {
 protected:
  QueryTest() : session_(Loader(), {.link = {.features = {{"ON"}}}}) {}

  // Returns the cursor's offset.
  uint32_t Edit(std::string text) {
    const size_t cursor = text.find('$');
    if (cursor != std::string::npos) text.erase(cursor, 1);
    EXPECT_TRUE(session_.SetText(path_, text));
    return static_cast<uint32_t>(cursor);
  }

  std::string Hover(const std::string& text) {
    const Answer<Description> answer = session_.Hover(path_, Edit(text));
    return answer.items.empty() ? "" : answer.items[0].code + " | " + answer.items[0].text;
  }

  static std::vector<std::string> NamesOf(const Answer<Symbol>& answer) {
    std::vector<std::string> names;
    names.reserve(answer.items.size());
    for (const Symbol& symbol : answer.items) names.push_back(symbol.name);
    return names;
  }
  std::vector<std::string> Offers(const std::string& text) {
    return NamesOf(session_.Complete(path_, Edit(text)));
  }

  static std::vector<std::string> PlacesOf(const Answer<Symbol>& answer) {
    std::vector<std::string> places;
    places.reserve(answer.items.size());
    for (const Symbol& symbol : answer.items)
      places.push_back(symbol.place.path + ":" + std::to_string(symbol.place.begin));
    return places;
  }

  // The edited file afterwards, or the refusal. The other files are changed in the session.
  std::string Renamed(const std::string& text, std::string_view name) {
    const Answer<Place> answer = session_.Rename(path_, Edit(text), name);
    if (!answer.ok) return answer.diagnostics.at(0).message;
    for (auto place = answer.items.rbegin(); place != answer.items.rend(); ++place) {
      std::string file(session_.File(place->path).text);
      session_.SetText(place->path, file.replace(place->begin, place->end - place->begin, name));
    }
    EXPECT_EQ(FormatDiagnostics(session_.Check(path_).diagnostics()).find("error"),
              std::string::npos);
    return std::string(session_.File(path_).text);
  }

  ProjectLoader Loader() {
    const auto read = [this](std::string_view path) -> std::optional<ProjectFile> {
      const auto found = files_.find(std::string(path));
      if (found == files_.end()) return std::nullopt;
      return ProjectFile{found->second, found->first};
    };
    const auto list = [](std::string_view folder) -> std::vector<std::string> {
      if (folder.empty()) return {"app", "noise"};
      if (folder == "app") return {"lights.wesl", "plain.wgsl", "user.wesl", "util"};
      if (folder == "app/util") return {"all.wesl"};
      return {"package.wesl"};
    };
    return {read, list};
  }

  std::map<std::string, std::string> files_ = {
      {"app/lights.wesl", R"(// A lamp.
struct Light { power: f32, color: vec3f }
fn shine(light: Light, gain: f32) -> vec3f { return light.color * gain; }
private const secret = 1;
@if(ON) const tier = 1; @else const tier = 2;)"},
      {"app/plain.wgsl", "const half_pi = 1.57;"},
      {"app/user.wesl", "const pi = 2 * package::plain::half_pi;"},
      {"app/util/all.wesl", "public import noise::seed as start;"},
      {"noise/package.wesl", "public const seed = 7;"}};
  std::string path_ = "app/main.wesl";
  Session session_;
};

TEST_F(QueryTest, HoverKeepsAllOfA64BitValue) {
  session_ = Session(
      Loader(), {.parse = {.allowed_extensions = ExtensionSet::All(), .dialect = Dialect::kWgpu}});
  EXPECT_EQ(Hover("const $a = 1.0000000001lf;"), "const a: f64 = 1.0000000001 | ");
  EXPECT_EQ(Hover("const $a = ~0lu;"), "const a: u64 = 18446744073709551615 | ");
}

TEST_F(QueryTest, HoverGivesTypesAndValues) {
  EXPECT_EQ(Hover("fn f() { let a = vec2(1u); _ = $a; }"), "let a: vec2<u32> | ");
  EXPECT_EQ(Hover("const $a = 6i * 7;"), "const a: i32 = 42 | ");
  EXPECT_EQ(Hover("const a = vec2f(1, 0.1); const b = a$;"), "const a: vec2<f32> = (1.0, 0.1) | ");
  EXPECT_EQ(Hover("const a = 1 $< 2;"), "bool = true | ");
  EXPECT_THAT(Hover("const $a = array<f32, 900>();"), HasSubstr("0.0, ...)"));
  EXPECT_EQ(Hover("fn f(v: vec4f) { _ = v.x$y; }"), "vec2<f32> | ");
  EXPECT_EQ(Hover("const a = 1 /* $b */ + 2;"), "");
}

TEST_F(QueryTest, HoverGivesLayouts) {
  EXPECT_EQ(Hover("import package::lights::Light; fn f(l: Light) { _ = l.$power; }"),
            "power: f32 | offset 0, size 4, alignment 4, then 12 bytes of padding");
  EXPECT_EQ(Hover("alias L = package::lights::$Light;"),
            "struct Light | size 32, alignment 16\n\nA lamp.");
  EXPECT_THAT(Hover("struct S { n: u32, $a: array<vec2f> }"), HasSubstr("offset 8, alignment 8"));
}

TEST_F(QueryTest, HoverGivesTheCommentOfTheDeclarationAlone) {
  EXPECT_EQ(Hover("// One.\r\n// Two.\r\nfn $f(a: u32) {}"), "fn f(a: u32) | One.\nTwo.");
  EXPECT_EQ(Hover("// One.\nfn f($a: u32) {}"), "a: u32 | ");
}

TEST_F(QueryTest, EveryBuiltinHasOverloadsAndASentence) {
  EXPECT_THAT(Hover("const a = $cross(b, c);"),
              AllOf(HasSubstr("cross(vec3<S>, vec3<S>)"), HasSubstr("| The cross product.")));
  for (const ast::Predeclared& each : ast::AllPredeclared()) {
    if (each.denotes != ast::Denotes::kBuiltinFunction) continue;
    const std::string name(each.name);
    EXPECT_THAT(Hover("const a = $" + name + "();"), AllOf(HasSubstr(name), testing::EndsWith(".")))
        << name;
  }
}

TEST_F(QueryTest, TypesSurviveBrokenCode) {
  for (const char* path : {"app/main.wesl", "app/main.wgsl"}) {
    path_ = path;
    for (const char* rest : {"let b = ; }", "if a.x > { } }", "for (var i = 0; i <", "_ = array(",
                             "let b = 1\n let c = 2; }", "\n@vertex fn g() {}", "} var<storage",
                             "} struct S { a: ", "let b = a.\n}", "switch 1 { case",
                             "} fn g(a: ) { if true {} }", "for (var i = 0; i < ; ) {} }"}) {
      EXPECT_EQ(Hover(std::string("fn f() { let $a = vec2u(); ") + rest), "let a: vec2<u32> | ")
          << path << rest;
    }
  }
}

TEST_F(QueryTest, CompletesTheNamesInScope) {
  const auto offers = Offers(R"(import package::lights::shine; import noise::*; const top = 1;
    fn f(given: u32) { { let hidden = 1; } let early = 1; let a = $; let late = 2; })");
  EXPECT_THAT(offers,
              IsSupersetOf({"shine", "seed", "top", "given", "early", "vec3f", "dot", "return"}));
  EXPECT_THAT(offers, Not(Contains(testing::AnyOf("hidden", "late", "a"))));
  EXPECT_THAT(Offers("fn f() { let early = 1;\n ea$"), Contains("early"));
  EXPECT_THAT(offers, Not(Contains("u64")));
  EXPECT_THAT(Offers("enable shader_int64; const a = $"), Contains("u64"));
  EXPECT_THAT(Offers("// a$"), IsEmpty());
}

TEST_F(QueryTest, CompletesMembers) {
  for (const char* path : {"app/main.wesl", "app/main.wgsl"}) {
    path_ = path;
    for (const char* rest :
         {"s.$", "s.$ }", "let x = s.o$; }", "let x = 1 + list[0].$\n let y = 2; }", "max(1, p.$",
          "if (*p).$ { } }", "if true {} else if s.$ {} }", "for (var i = 0; i < s.$; i++) {} }",
          "_ = S().$ }", "if true { s.$\n}\nfn g() {}", "switch 1 { default { _ = s.$ } } }"}) {
      EXPECT_THAT(
          Offers(std::string("struct S { one: i32, two: f32 }\nfn f(s: S, list: array<S, 2>, "
                             "p: ptr<function, S>) { ") +
                 rest),
          ElementsAre("one", "two"))
          << path << " " << rest;
    }
  }
  EXPECT_THAT(Offers("const a = modf(1.5).$"), ElementsAre("fract", "whole"));
}

TEST_F(QueryTest, CompletesMembersInCodeThatIsOff) {
  EXPECT_THAT(Offers("@if(OFF) fn f(l: package::lights::Light) { let a = l; _ = a.$ }"),
              ElementsAre("power", "color"));
}

TEST_F(QueryTest, CompletesSwizzles) {
  EXPECT_THAT(Offers("fn f(v: vec2f) { _ = v.$"),
              UnorderedElementsAre("x", "y", "xy", "r", "g", "rg"));
  EXPECT_THAT(Offers("fn f(v: vec3f) { _ = v.zy$; }"), IsSupersetOf({"zyx", "zyz"}));
}

TEST_F(QueryTest, CompletesAttributesAndEnumerants) {
  EXPECT_THAT(Offers("@$"), IsSupersetOf({"vertex", "binding", "if"}));
  EXPECT_THAT(Offers("fn f(@builtin($"), AllOf(Contains("position"), Not(Contains("dot"))));
  EXPECT_THAT(Offers("fn f(@interpolate(flat, $"), Contains("either"));
  EXPECT_THAT(Offers("var<$"), IsSupersetOf({"storage", "workgroup"}));
  EXPECT_THAT(Offers("var<storage, r$"), Contains("read_write"));
  EXPECT_THAT(Offers("var t: texture_storage_2d<$"), Contains("rgba8unorm"));
  EXPECT_THAT(Offers("enable $"), Contains("f16"));
  EXPECT_THAT(Offers("diagnostic(off, $"), Contains("derivative_uniformity"));
  EXPECT_THAT(Offers("@if(OTHER) const a = 1; @if($"), UnorderedElementsAre("ON", "OTHER"));
}

TEST_F(QueryTest, CompletesPaths) {
  EXPECT_THAT(Offers("import $"), IsSupersetOf({"package", "super", "noise"}));
  EXPECT_THAT(Offers("import package::$"), IsSupersetOf({"lights", "util"}));
  EXPECT_THAT(Offers("import package::{util::all, lights::{Light, $"),
              ElementsAre("Light", "shine", "tier"));
  EXPECT_THAT(Offers("import super::lights; const a = lights::$"), Contains("tier"));
  EXPECT_THAT(Offers("import package::util::all::$"), Contains("start"));
}

TEST_F(QueryTest, GivesSignatures) {
  auto answer =
      session_.Signatures(path_, Edit("import package::lights::shine; fn f() { shine(g(1, 2), $"));
  ASSERT_EQ(answer.items.size(), 1U);
  EXPECT_EQ(answer.items[0].code, "shine(light: Light, gain: f32) -> vec3f");
  EXPECT_THAT(answer.items[0].parameters, ElementsAre("light: Light", "gain: f32"));
  EXPECT_EQ(answer.items[0].argument, 1U);
  answer = session_.Signatures(path_, Edit("fn f() { _ = textureSample(t, s, (a + $"));
  ASSERT_GT(answer.items.size(), 4U);
  EXPECT_EQ(answer.items[0].argument, 2U);
  EXPECT_THAT(answer.items[0].parameters.at(2), HasSubstr("coords"));
  EXPECT_THAT(session_.Signatures(path_, Edit("fn f() { g(); $ }")).items, IsEmpty());
}

TEST_F(QueryTest, FindsDefinitions) {
  const auto definitions = [&](const std::string& text) {
    return PlacesOf(session_.Definitions(path_, Edit(text)));
  };
  EXPECT_THAT(definitions("const a = 1; fn f() { let a = $a; }"), ElementsAre("app/main.wesl:6"));
  EXPECT_THAT(definitions("const a = 1; fn f() { let a = 2; _ = $a; }"),
              ElementsAre("app/main.wesl:26"));
  EXPECT_THAT(definitions("const a = package::util::all::$start;"),
              ElementsAre("noise/package.wesl:13"));
  EXPECT_THAT(definitions("import package::$lights::shine;"), ElementsAre("app/lights.wesl:0"));
  EXPECT_THAT(definitions("@if(OFF) const a = 1; @else const a = 2; const b = $a;"),
              ElementsAre("app/main.wesl:34"));
  EXPECT_THAT(definitions("const a = $max(1, 2);"), IsEmpty());
}

TEST_F(QueryTest, FindsReferencesInFilesThatImportThisOne) {
  path_ = "app/plain.wgsl";
  EXPECT_THAT(PlacesOf(session_.References(path_, Edit("const $half_pi = 1.57;"))),
              ElementsAre("app/plain.wgsl:6", "app/user.wesl:31"));
}

TEST_F(QueryTest, RenamesAcrossFilesAndFeatures) {
  EXPECT_EQ(Renamed("import package::lights::tier; const a = $tier; fn f(tier: u32) {}", "level"),
            "import package::lights::level; const a = level; fn f(tier: u32) {}");
  EXPECT_THAT(std::string(session_.File("app/lights.wesl").text),
              HasSubstr("const level = 1; @else const level = 2;"));
  EXPECT_EQ(Renamed("fn f() { @if(ON) let $a = 1; @else let a = 2; _ = a; }", "b"),
            "fn f() { @if(ON) let b = 1; @else let b = 2; _ = b; }");
  EXPECT_EQ(Renamed("import noise::seed as s; const a = $s;", "t"),
            "import noise::seed as t; const a = t;");
}

TEST_F(QueryTest, RenamesAMemberOfOneStructure) {
  EXPECT_EQ(Renamed("struct A { $x: f32 } struct B { x: A } fn f(b: array<B, 1>, v: vec2f) { "
                    "var c = b[0]; let p = &c.x; p.x = v.x; }",
                    "y"),
            "struct A { y: f32 } struct B { x: A } fn f(b: array<B, 1>, v: vec2f) { "
            "var c = b[0]; let p = &c.x; p.y = v.x; }");
}

TEST_F(QueryTest, RefusesARenameThatCouldChangeAMeaning) {
  EXPECT_THAT(Renamed("const $a = 1; fn f(b: i32) { _ = a; }", "b"), HasSubstr("already in use"));
  EXPECT_THAT(Renamed("fn f($a: f32) { _ = sin(a); }", "sin"), HasSubstr("already in use"));
  EXPECT_THAT(Renamed("struct S { $a: f32, b: f32 }", "b"), HasSubstr("already in use"));
  EXPECT_THAT(Renamed("const a = $sin(1.0);", "b"), HasSubstr("only a name"));
  EXPECT_THAT(Renamed("const $a = 1; const b = (a", "c"), HasSubstr("syntax error"));
  EXPECT_THAT(Renamed("import package::util::all::$start;", "b"), HasSubstr("public import"));
  for (const char* name : {"", "1a", "fn", "filter", "a b", "a::b", "__a"})
    EXPECT_THAT(Renamed("const $z = 1;", name), HasSubstr("not an identifier")) << name;
}

TEST_F(QueryTest, ListsSymbols) {
  Edit("struct S { m: f32 } fn f(p: S) { let v = sin(p.m); }");
  EXPECT_THAT(NamesOf(session_.Outline(path_)), ElementsAre("S", "m", "f"));
  EXPECT_THAT(NamesOf(session_.ProjectOutline(path_)), IsSupersetOf({"f", "shine", "seed"}));
  std::vector<SymbolKind> kinds;
  for (const Symbol& symbol : session_.Names(path_).items) kinds.push_back(symbol.kind);
  using enum SymbolKind;
  EXPECT_THAT(kinds, ElementsAre(kStruct, kMember, kType, kFunction, kParameter, kStruct, kValue,
                                 kFunction, kParameter, kMember));
}

TEST_F(QueryTest, InfersTypesAndFindsInactiveCode) {
  Edit("fn f() { var a = 1.5; let b: u32 = 1; @if(OFF) let c = 1; }");
  const Answer<Description> types = session_.InferredTypes(path_);
  ASSERT_EQ(types.items.size(), 1U);
  EXPECT_EQ(types.items[0].code, "f32");
  EXPECT_EQ(types.items[0].place.end, 14U);
  const Place place = session_.InactiveCode(path_).items.at(0);
  EXPECT_EQ(session_.File(path_).text.substr(place.begin, place.end - place.begin),
            "@if(OFF) let c = 1;");
}

TEST_F(QueryTest, SeesEditsOfImportedFiles) {
  for (int edit = 0; edit < 100; ++edit) {
    Edit("const_assert noise::seed == " + std::to_string(edit) + ";");
    EXPECT_EQ(session_.Check(path_).ok(), edit == 7);
  }
  session_.SetText("noise/package.wesl", "const seed = 99;");
  EXPECT_TRUE(session_.Check(path_).ok());
  session_.Forget("noise/package.wesl");
  EXPECT_FALSE(session_.Check(path_).ok());
  EXPECT_EQ(session_.Outline("app/missing.wesl").diagnostics.at(0).code, "unknown-module");
}

}  // namespace
}  // namespace umber::query

// SPDX-License-Identifier: Apache-2.0
//
// Modules of several files, and diagnostics that stand without their source.
#include <gtest/gtest.h>

#include <map>
#include <set>
#include <string>
#include <vector>

#include "umber/generate.h"
#include "umber/program.h"

namespace umber {
namespace {

std::vector<Diagnostic> DiagnosticsOf(std::vector<SourceFile> files) {
  const Program program = Program::ParseFiles(files);
  return {program.diagnostics().begin(), program.diagnostics().end()};
}

TEST(Files, AreCopiedAndListed) {
  std::string name = "b.wgsl";
  std::string text = "const b = a;";
  const SourceFile files[] = {{"a.wgsl", "const a = 1;"}, {name, text}};
  const Program program = Program::ParseFiles(files);
  name[0] = text[0] = '?';
  ASSERT_TRUE(program.ok());
  ASSERT_EQ(program.files().size(), 2U);
  EXPECT_EQ(program.files()[1].name, "b.wgsl");
  EXPECT_EQ(program.files()[1].text, "const b = a;");
  EXPECT_EQ(program.source(), "const a = 1;");
  EXPECT_EQ(Program::Parse({}).files().at(0).name, "");
}

TEST(Files, NoneMakeAnEmptyModule) {
  const Program program = Program::ParseFiles({});
  EXPECT_TRUE(program.ok());
  EXPECT_EQ(program.source(), "");
  EXPECT_FALSE(Generate(program).ok);
}

TEST(Files, ADiagnosticAndItsNoteEachNameTheirOwn) {
  const auto found = DiagnosticsOf({{"a", "\n\nconst é = 1;"}, {"b", "\nconst é = 2;"}});
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].range.start.offset, 7U);
  EXPECT_EQ(found[0].range.end.utf16_offset, 8U);
  const std::string text = FormatDiagnostics(found);
  EXPECT_TRUE(text.starts_with("b:2:7: error: ")) << text;
  EXPECT_NE(text.find("const é = 2;\n      ^\na:3:7: note: "), text.npos) << text;
  EXPECT_EQ(FormatDiagnostics(found, "other", "other"), text);
  const std::string json = FormatDiagnostics(found, DiagnosticStyle::kJson);
  EXPECT_LT(json.find(R"("file": "b")"), json.find(R"("notes")")) << json;
  EXPECT_NE(json.find(R"("file": "a")", json.find(R"("notes")")), json.npos) << json;
}

TEST(Files, AFixNamesItsOwn) {
  const auto found = DiagnosticsOf({{"a", "const count = 1;"}, {"b", "const c = coutn;"}});
  ASSERT_TRUE(found.at(0).fix);
  EXPECT_EQ(found[0].fix->file, "b");
  EXPECT_EQ(found[0].fix->range.start.offset, 10U);
}

TEST(Files, TheCallersSourceServesOnlyWhereNoLineWasKept) {
  std::vector<Diagnostic> found = DiagnosticsOf({{"", "const a = b;"}});
  ASSERT_EQ(found.size(), 1U);
  found[0].message = "m";
  found[0].code = "";
  EXPECT_EQ(FormatDiagnostics(found), "1:11: error: m\nconst a = b;\n          ^\n");
  EXPECT_EQ(FormatDiagnostics(found, "f", "x"), "f:" + FormatDiagnostics(found));
  EXPECT_EQ(FormatDiagnostics(found, "f", ""), "f:1:11: error: m\n");
  found[0].range = {{.line = 1, .column = 1}, {.line = 1, .column = 2, .offset = 1}};
  EXPECT_EQ(FormatDiagnostics(found, "f", "x"), "f:1:1: error: m\nx\n^\n");
}

TEST(Files, DebugInformationNamesThem) {
  const SourceFile files[] = {{"", "var<private> p: i32; fn f() {\n  p = 1;\n}"},
                              {"main.wgsl", "\n\n@fragment fn main() {\n  f();\n}"}};
  const Program program = Program::ParseFiles(files);
  Options options = {.target = Target::kMsl};
  options.debug_info = true;
  options.file_name = "unnamed.wgsl";
  const std::string text = Generate(program, options).text;
  EXPECT_NE(text.find("#line 2 \"unnamed.wgsl\""), text.npos) << text;
  EXPECT_NE(text.find("#line 4 \"main.wgsl\""), text.npos) << text;

  options.target = Target::kSpirv;
  const std::vector<uint32_t> words = Generate(program, options).spirv;
  constexpr uint32_t kOpString = 7;
  constexpr uint32_t kOpLine = 8;
  std::map<uint32_t, std::string> names;
  std::set<std::string> lines;
  for (size_t i = 5; i < words.size(); i += words[i] >> 16) {
    const uint32_t opcode = words[i] & 0xFFFF;
    if (opcode == kOpString) names[words[i + 1]] = reinterpret_cast<const char*>(&words[i + 2]);
    if (opcode == kOpLine) lines.insert(names[words[i + 1]] + ':' + std::to_string(words[i + 2]));
  }
  EXPECT_TRUE(lines.contains("unnamed.wgsl:2"));
  EXPECT_TRUE(lines.contains("main.wgsl:4"));
}

TEST(Extensions, TheDefaultSetIsFixed) {
  const ExtensionSet set = ParseOptions().allowed_extensions;
  for (uint8_t i = 0; i < 64; ++i) EXPECT_EQ(set.Has(static_cast<Extension>(i)), i < 21) << +i;
}

}  // namespace
}  // namespace umber

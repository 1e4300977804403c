// SPDX-License-Identifier: Apache-2.0
//
// The linker's API: its loader, its sharing of files, its limits, and line markers.
#include "umber/project.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <string>
#include <thread>
#include <vector>

#include "src/link/syntax/parsed_file.h"
#include "umber/generate.h"

namespace umber {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string FirstCodeOfLink(const Program& program) {
  return program.diagnostics().empty() ? "" : program.diagnostics()[0].code;
}

Program LinkAlone(const std::string& text, const LinkOptions& options = {}) {
  const SourceFile file = {"app/main.wesl", text};
  return Project({&file, 1}).Link(file.name, options);
}

std::string RepeatedPiece(const std::string& piece, int count) {
  std::string text;
  for (int i = 0; i < count; ++i) text += piece;
  return text;
}

TEST(ProjectTest, ReadsEachFileOnceForAllThreads) {
  std::map<std::string, int> reads;
  const Project project(ProjectLoader{[&](std::string_view path) -> std::optional<ProjectFile> {
    ++reads[std::string(path)];
    if (path == "app/main.wesl") return ProjectFile{"import app::{a::x, b::y}; const z = x;"};
    if (path == "app/a.wgsl")
      return ProjectFile{"\xEF\xBB\xBF@if(A) const x = 1; @else const x = 2;"};
    return std::nullopt;
  }});
  std::vector<std::thread> threads;
  threads.reserve(4);
  for (int i = 0; i < 4; ++i) {
    threads.emplace_back([&project, on = i % 2 == 0] {
      const Program program = project.Link("app/main.wesl", {.features = {{"A", on}}});
      EXPECT_THAT(program.source(), HasSubstr(on ? "x = 1" : "x = 2"));
    });
  }
  for (std::thread& thread : threads) thread.join();
  EXPECT_EQ(reads, (std::map<std::string, int>{
                       {"app/a.wesl", 1}, {"app/a.wgsl", 1}, {"app/main.wesl", 1}}));
}

TEST(ProjectTest, AProgramOutlivesItsProject) {
  const Program program = LinkAlone("@compute @workgroup_size(constants::N) fn main() {}",
                                    {.constants = {{"N", "0x10u"}}});
  EXPECT_THAT(Generate(program, {.target = Target::kHlsl}).text, HasSubstr("numthreads(16, 1, 1)"));
  EXPECT_EQ(program.files()[0].name, "app/main.wesl");
}

TEST(ProjectTest, RefusesAConstantThatIsNoExpression) {
  EXPECT_EQ(FirstCodeOfLink(LinkAlone("", {.constants = {{"N", "1; fn f() {}"}}})),
            "invalid-option");
  EXPECT_EQ(FirstCodeOfLink(LinkAlone("", {.constants = {{"N", "1 +"}}})), "syntax");
  EXPECT_EQ(FirstCodeOfLink(LinkAlone("const a = constants::M;", {.constants = {{"N", "1"}}})),
            "unknown-item");
}

TEST(ProjectTest, RefusesAWrongRoot) {
  const Project project(ProjectLoader{});
  EXPECT_EQ(FirstCodeOfLink(project.Link("main.wesl")), "invalid-option");
  EXPECT_EQ(FirstCodeOfLink(project.Link("app/../main.wesl")), "invalid-option");
  EXPECT_EQ(FirstCodeOfLink(project.Link("app/main.wesl")), "unknown-module");
}

TEST(ProjectTest, PassesOnWhyAFileIsUnreadable) {
  const Project project(ProjectLoader{[](std::string_view path) {
    return path == "app/main.wesl" ? ProjectFile{"const a = app::b::c;"}
                                   : ProjectFile{.error = "locked"};
  }});
  const Program program = project.Link("app/main.wesl");
  ASSERT_EQ(FirstCodeOfLink(program), "unreadable-module");
  EXPECT_THAT(program.diagnostics()[0].message, HasSubstr("locked"));
}

TEST(ProjectTest, StopsAnEndlessSupplyOfFiles) {
  int count = 0;
  std::string padding;
  const ProjectLoader loader = {[&](std::string_view) {
    return ProjectFile{"const a = package::m" + std::to_string(++count) + "::a;" + padding};
  }};
  EXPECT_EQ(FirstCodeOfLink(Project(loader).Link("app/main.wesl")), "link-limit");
  EXPECT_EQ(count, 4096);
  padding.assign(9 << 20, ' ');
  EXPECT_EQ(FirstCodeOfLink(Project(loader).Link("app/main.wesl")), "source-size");
}

TEST(ProjectTest, RefusesDeepInput) {
  EXPECT_EQ(FirstCodeOfLink(LinkAlone("import " + RepeatedPiece("a::{", 5000))), "link-limit");
  EXPECT_EQ(FirstCodeOfLink(LinkAlone(RepeatedPiece("import package::main::*;", 65))),
            "link-limit");
  EXPECT_EQ(FirstCodeOfLink(LinkAlone("@if(" + RepeatedPiece("!(", 5000))), "expression-nesting");
  EXPECT_EQ(FirstCodeOfLink(LinkAlone(RepeatedPiece("@if(A) {", 5000))), "brace-nesting");
  EXPECT_EQ(FirstCodeOfLink(LinkAlone("import a::" + RepeatedPiece("b", 5000))), "link-limit");
  EXPECT_EQ(FirstCodeOfLink(LinkAlone(RepeatedPiece("@diagnostic(off, a.b) ", 17) + "import a;")),
            "link-limit");
  EXPECT_TRUE(LinkAlone("@if(" + RepeatedPiece("A && ", 5000) + "A) const a = 1;").ok());
}

TEST(ProjectTest, FailsGentlyUnderAnyBudget) {
  const SourceFile files[] = {{"app/main.wesl", "const a = package::b::a;"},
                              {"app/b.wesl", "const a = 1;"}};
  bool has_linked = false;
  for (size_t budget = 0; !has_linked; budget += 512) {
    const Program program = Project(files, {{.memory_budget = budget}}).Link(files[0].name);
    has_linked = program.ok();
    ASSERT_EQ(FirstCodeOfLink(program), has_linked ? "" : "memory-budget") << budget;
  }
}

TEST(ProjectTest, KeepsEveryTokenForAFormatter) {
  const link::ParsedFile file({"a.wesl", "import a::{b}; /* c */ @if(X) const d = e::f<g::h>;"},
                              {{.keep_syntax = true}});
  ASSERT_TRUE(file.parses);
  std::string joined;
  for (const ast::SourceToken& token : file.module.tokens)
    joined.append(file.module.sources.TextOf(token.span)) += '|';
  EXPECT_EQ(joined, "import|a|::|{|b|}|;|/* c */|@|if|(|X|)|const|d|=|e|::|f|<|g|::|h|>|;|");
}

std::vector<std::string> PlacesOfErrors(const Program& program) {
  std::vector<std::string> places;
  for (const Diagnostic& each : program.diagnostics()) {
    places.push_back(each.file + ':' + std::to_string(each.range.start.line));
  }
  return places;
}

TEST(LineMarkersTest, PlaceErrorsInTheOriginalFiles) {
  const SourceFile file = {"out.i",
                           "const a = x;\n"
                           "# 0 \"<built-in>\"\n"
                           "# 7 \"caf\\303\\251\\\\a.wgsl\" 1 3\r\n"
                           "fn f() {\n"
                           "  _ = y;\n"
                           "  #line 40\r"
                           "  _ = z; }\n"
                           "#line 9 \"last\""};
  EXPECT_THAT(PlacesOfErrors(ParsePreprocessed(file)),
              ElementsAre("out.i:1", "café\\a.wgsl:8", "café\\a.wgsl:40"));
  const SourceFile root = {"app/main.wesl", file.text};
  EXPECT_THAT(PlacesOfErrors(Project({&root, 1}, {.line_markers = true}).Link(root.name)),
              ElementsAre("app/main.wesl:1", "café\\a.wgsl:8", "café\\a.wgsl:40"));
}

TEST(LineMarkersTest, ReachDebugInformation) {
  const Program program = ParsePreprocessed({"out.i",
                                             "var<private> a: u32;\n@compute @workgroup_size(1) fn "
                                             "main() {\n#line 70 \"k.wgsl\"\na = 1; }"});
  Options options = {.target = Target::kHlsl};
  options.debug_info = true;
  EXPECT_THAT(Generate(program, options).text, HasSubstr("#line 70 \"k.wgsl\""));
  EXPECT_TRUE(Program::Parse(program.source()).ok());
}

TEST(LineMarkersTest, LeaveOtherLinesAsErrors) {
  for (const char* text : {"#pragma once\n", "#line 3 \"a\" fn\n", "#line x\n", "#line 3 \"open\n",
                           "#line 99999999999\n"}) {
    EXPECT_EQ(FirstCodeOfLink(ParsePreprocessed({"a", text})), "preprocessor") << text;
  }
}

}  // namespace
}  // namespace umber

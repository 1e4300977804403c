// SPDX-License-Identifier: Apache-2.0
//
// Makes a test of each case under test/files, and checks that the driver can fail.
#include <gtest/gtest.h>

#include <cctype>
#include <filesystem>
#include <set>

#include "test/file_test/file_case.h"
#include "test/harness/system.h"
#include "test/support/paths.h"

namespace umber::test {
namespace {

class FileTest : public testing::Test {
 public:
  FileTest(std::string path, FileCase file_case)
      : path_(std::move(path)), case_(std::move(file_case)) {}

  void TestBody() override {
    std::string report;
    for (const std::string& failure : RunFileCase(case_)) report += failure + '\n';
    if (!report.empty()) ADD_FAILURE_AT(path_.c_str(), static_cast<int>(case_.line)) << report;
  }

 private:
  std::string path_;
  FileCase case_;
};

// Without the characters that --gtest_filter gives a meaning.
std::string TestName(std::string text) {
  for (char& c : text) {
    if (c != '/' && std::isalnum(static_cast<unsigned char>(c)) == 0) c = '_';
  }
  return text;
}

size_t RegisterFileTests() {
  const std::filesystem::path root = ProjectPath("test/files");
  std::set<std::filesystem::path> paths;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(root)) {
    if (entry.path().extension() == ".wgsl") paths.insert(entry.path());
  }
  for (const std::filesystem::path& path : paths) {
    const std::string suite = TestName(path.lexically_relative(root).replace_extension());
    for (const FileCase& file_case : ParseFileCases(ReadFile(path).value())) {
      const std::string name = file_case.name.empty() ? "file" : TestName(file_case.name);
      testing::RegisterTest(suite.c_str(), name.c_str(), nullptr, nullptr, path.c_str(),
                            static_cast<int>(file_case.line),
                            [path, file_case] { return new FileTest(path, file_case); });
    }
  }
  return paths.size();
}

const size_t kFileCount = RegisterFileTests();

TEST(FileTestDriver, FindsFiles) { EXPECT_GT(kFileCount, 0U); }

TEST(FileTestDriver, NoticesEachKindOfMismatch) {
  const std::string kernel = "@compute @workgroup_size(1) fn main() {}\n//! run spvasm\n";
  const std::pair<std::string, std::string> cases[] = {
      {"const a = 1;", "expects nothing"},
      {"const a = b; //! ok", "unexpected"},
      {"const a = 1; //! error some-code: text", "missing error"},
      {"const a = 1; //! note: text", "missing note"},
      {"const a = 1; //! fix: text", "missing fix"},
      {"const a = 1; //! eror x: text", "bad directive"},
      {"const a = 1; //! check: a", "bad directive"},
      {"const a = 1; //! run nonsense", "unknown format"},
      {R"(const a = 1; //! run none {"nonsense": 1})", "unknown option"},
      {"const a = 1; //! run none --nonsense", "--nonsense"},
      {"const a = 1; //! file", "bad directive"},
      {"const a = b;\n//! file b.wgsl\nconst c = 1; //! error unknown-name: b", "missing error"},
      {kernel + "//! check: OpKill", "not found"},
      {kernel + "//! check: OpReturn\n//! check: OpEntryPoint", "out of order"},
      {kernel + "//! check-not: OpEntryPoint", "found 1 times"},
      {kernel + "//! check-count 2: OpEntryPoint", "found 1 times"},
      {kernel + "//! check-count 1x: OpEntryPoint", "bad directive"},
      {kernel + "//! run spirv\n//! check-not: OpEntryPoint", "no text to check"},
      {"const a = b; //! ok //! error unknown-name: b", "says 'ok'"},
  };
  for (const auto& [text, failure] : cases) {
    const std::vector<std::string> failures = RunFileCase(ParseFileCases(text).at(0));
    ASSERT_FALSE(failures.empty()) << text;
    EXPECT_NE(failures[0].find(failure), std::string::npos) << text << '\n' << failures[0];
  }
}

}  // namespace
}  // namespace umber::test

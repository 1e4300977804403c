// SPDX-License-Identifier: Apache-2.0
#include "test/conformance/corpus.h"

#include <algorithm>
#include <filesystem>
#include <initializer_list>
#include <limits>
#include <stdexcept>
#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "nlohmann/json.hpp"
#include "test/harness/system.h"

namespace umber::test {
namespace {

using nlohmann::json;

bool IsJsonLines(std::string_view path) {
  return path.ends_with(".jsonl") || path.ends_with(".jsonl.gz");
}

// Parses no further than the id where that comes first, as it does in the corpora.
std::optional<std::string> IdOf(const std::string& line) {
  json head = json::parse(line.substr(0, line.find("\",\"")) + "\"}", nullptr, false);
  if (!head.contains("id")) head = json::parse(line, nullptr, false);
  if (!head.contains("id") || !head["id"].is_string()) return std::nullopt;
  return head["id"];
}

void ReadFileCases(const std::string& path, std::vector<RawCase>& cases) {
  std::string text = ReadMaybeGzipped(path);
  if (!IsJsonLines(path)) {
    cases.push_back({path, std::move(text)});
    return;
  }
  size_t number = 0;
  for (const absl::string_view view : absl::StrSplit(text, '\n')) {
    ++number;
    if (absl::StripAsciiWhitespace(view).empty()) continue;
    std::string line(view);
    std::string id = IdOf(line).value_or(absl::StrCat(path, ":", number));
    cases.push_back({std::move(id), std::move(line), true});
  }
}

Bytes FromBase64(const std::string& text) {
  std::string bytes;
  if (!absl::Base64Unescape(text, &bytes)) throw std::runtime_error("bad base64");
  return {bytes.begin(), bytes.end()};
}

// A misspelled key would otherwise turn its check off.
void AllowKeys(const json& object, std::initializer_list<std::string_view> keys) {
  for (const auto& item : object.items()) {
    if (std::ranges::find(keys, item.key()) == keys.end()) {
      throw std::runtime_error("unknown key '" + item.key() + "'");
    }
  }
}

BindingPoint ParsePoint(const json& object) { return {object.at("group"), object.at("binding")}; }

Buffer ParseBuffer(const json& object) {
  AllowKeys(object, {"group", "binding", "usage", "size", "data", "range"});
  Buffer buffer = {ParsePoint(object), FromBase64(object.value("data", ""))};
  buffer.data.resize(object.at("size"));
  if (object.contains("range")) {
    buffer.offset = object["range"].at(0);
    buffer.size = object["range"].at(1);
  }
  return buffer;
}

Acceptance ParseAcceptance(const json& item) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  if (item.is_number()) return {{item, item}};
  if (item.is_null()) return {};
  if (!item.is_array() || item.empty()) throw std::runtime_error("bad value " + item.dump());
  Acceptance intervals;
  for (size_t i = 0; i < item.size(); i += 2) {
    intervals.push_back({item.at(i).is_null() ? -kInfinity : item[i].get<double>(),
                         item.at(i + 1).is_null() ? kInfinity : item[i + 1].get<double>()});
  }
  return intervals;
}

Expectation ParseExpectation(const json& object) {
  Expectation expectation = {ParsePoint(object), object.at("offset")};
  if (object.contains("bytes")) {
    AllowKeys(object, {"group", "binding", "offset", "bytes"});
    expectation.bytes = FromBase64(object["bytes"]);
  } else {
    AllowKeys(object, {"group", "binding", "offset", "type", "values"});
    expectation.type = object.at("type");
    for (const json& item : object.at("values")) {
      expectation.values.push_back(ParseAcceptance(item));
    }
  }
  if (expectation.bytes.empty() && expectation.values.empty()) {
    throw std::runtime_error("an expectation is empty");
  }
  return expectation;
}

Case ParseJsonCase(const std::string& line) {
  const json object = json::parse(line);
  AllowKeys(object, {"id", "source", "valid", "warns", "pipeline", "targets", "glsl_desktop",
                     "entry", "constants", "workgroups", "buffers", "expect"});
  Case result = {.source = object.at("source")};
  if (object.contains("valid")) result.valid = object["valid"];
  result.warns = object.value("warns", false);
  if (object.contains("targets")) result.targets = object["targets"];
  result.glsl_desktop = object.value("glsl_desktop", false);

  const bool has_pipeline = object.contains("pipeline");
  const json& pipeline = has_pipeline ? object["pipeline"] : object;
  if (has_pipeline) {
    AllowKeys(pipeline, {"entry", "stage", "constants", "valid"});
    result.pipeline_valid = pipeline.at("valid");
  }
  result.entry_point = pipeline.value("entry", "");
  if (pipeline.contains("constants")) {
    for (const auto& item : pipeline["constants"].items()) {
      result.overrides.push_back({item.key(), item.value()});
    }
  }

  if (object.contains("expect") || object.contains("workgroups") || object.contains("buffers")) {
    Scene& scene = result.dispatch.emplace();
    scene.workgroups = object.at("workgroups");
    if (std::ranges::count(scene.workgroups, 0u) != 0) {
      throw std::runtime_error("the dispatch has no workgroup");
    }
    for (const json& buffer : object.at("buffers")) scene.buffers.push_back(ParseBuffer(buffer));
    for (const json& check : object.at("expect")) {
      result.expectations.push_back(ParseExpectation(check));
    }
    if (result.expectations.empty()) throw std::runtime_error("the dispatch expects nothing");
  }
  return result;
}

// `main` runs as one workgroup, with 64 zeroed words at group 0, binding 0.
void ExpectWords(absl::string_view numbers, Case& result) {
  result.entry_point = "main";
  result.dispatch = {.buffers = {{.data = Bytes(64 * sizeof(uint32_t))}}};
  Expectation& words = result.expectations.emplace_back(Expectation{.type = "u32"});
  for (const absl::string_view number : absl::StrSplit(numbers, ' ', absl::SkipEmpty())) {
    int64_t value = 0;
    if (!absl::SimpleAtoi(number, &value)) throw std::runtime_error("bad `expect` line");
    const double word = static_cast<uint32_t>(value);
    words.values.push_back({{word, word}});
  }
  if (words.values.empty()) throw std::runtime_error("bad `expect` line");
}

// The first line may be `// expect: ok`, `// expect: error at LINE` or `// expect: NUMBERS`.
Case ParseWgslCase(const std::string& source) {
  Case result = {.source = source};
  absl::string_view line = absl::string_view(source).substr(0, source.find_first_of("\r\n"));
  if (!absl::ConsumePrefix(&line, "//")) return result;
  line = absl::StripAsciiWhitespace(line);
  if (!absl::ConsumePrefix(&line, "expect")) return result;
  if (!absl::ConsumePrefix(&line, ":")) throw std::runtime_error("bad `expect` line");
  line = absl::StripAsciiWhitespace(line);
  if (line == "ok") {
    result.expects_verdict_only = true;
  } else if (absl::ConsumePrefix(&line, "error at ")) {
    if (!absl::SimpleAtoi(line, &result.error_line) || result.error_line == 0) {
      throw std::runtime_error("bad `expect` line");
    }
    result.valid = false;
    result.expects_verdict_only = true;
  } else {
    ExpectWords(line, result);
  }
  return result;
}

}  // namespace

void ReadCases(const std::string& path, std::vector<RawCase>& cases) {
  if (!std::filesystem::is_directory(path)) return ReadFileCases(path, cases);
  std::vector<std::string> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(path)) {
    std::string file = entry.path();
    if (IsJsonLines(file) || file.ends_with(".wgsl")) files.push_back(std::move(file));
  }
  std::ranges::sort(files);
  for (const std::string& file : files) ReadFileCases(file, cases);
}

Case ParseCase(const RawCase& raw) {
  return raw.is_json ? ParseJsonCase(raw.text) : ParseWgslCase(raw.text);
}

}  // namespace umber::test

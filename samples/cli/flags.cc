// SPDX-License-Identifier: Apache-2.0
#include "samples/cli/flags.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <deque>
#include <span>
#include <utility>

#include "samples/cli/files.h"
#include "samples/cli/settings.h"
#include "samples/cli/tables.h"
#include "umber/named_options.h"
#include "umber/version.h"

namespace umber::cli {
namespace {

constexpr char kFooter[] =
    "Exits with 0; with 1 when a shader or its overrides are wrong; with 2 for a wrong call or a\n"
    "file that cannot be read or written.";

// The options whose values are lists with commas between.
constexpr std::string_view kListOptions[] = {
    "overrides",   "bgra_locations", "dropped_vertex_outputs",
    "workarounds", "device",         kAllowedExtensions};

std::string FlagOf(std::string_view option) {
  std::string flag = "--" + std::string(option);
  std::ranges::replace(flag, '_', '-');
  return flag;
}

// Tint's names for options, where they differ from ours.
std::string_view TintAlias(std::string_view option) {
  if (option == "native_discard") return ",--disable-demote-to-helper";
  if (option == "native_f16_io") return ",--use-storage-input-output-16";
  if (option == "bgra_locations") return ",--bgra-swizzle";
  return "";
}

class FlagParser final : public Flags {
 public:
  FlagParser(std::span<char*> arguments, Request& request)
      : app_("Compiles WGSL to SPIR-V, MSL, HLSL, GLSL or WGSL.", "umber"), request_(request) {
    for (const std::string_view argument : arguments) {
      if (argument.starts_with("--") && !argument.starts_with("--help")) {
        long_flags_.push_back(argument.substr(0, argument.find('=')));
      } else if (argument.starts_with('-') && argument.find('h') != std::string_view::npos) {
        may_ask_for_help_ = true;
      }
    }
    AddCommandFlags();
    for (const FlagGroup& group : FlagGroups()) {
      app_.option_defaults()->group(std::string(group.title));
      group.add(*this, request);
    }
    AddLibraryFlags();
    app_.footer(kFooter);
    app_.get_formatter()->column_width(36);
  }

  bool Parse(int argc, char** argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::CallForHelp&) {
      WriteStandardOutput(app_.help());
      return false;
    } catch (const CLI::ParseError& error) {
      // The parser has stopped short of its callbacks, but has gathered the values.
      const CLI::results_t& formats = app_.get_option("--diagnostics-format")->results();
      request_.json_diagnostics = !formats.empty() && formats.back() == "json";
      throw CallError(error.what());
    }
    if (version_) {
      WriteStandardOutput("umber " + std::string(LibraryVersion()) + "\n");
      return false;
    }
    request_.json_diagnostics = diagnostics_format_ == "json";
    if (color_ != "auto") request_.color = color_ == "off" ? ColorMode::kOff : ColorMode::kOn;
    ChooseFormat();
    ApplySettings();
    for (const FlagGroup& group : FlagGroups()) {
      if (group.finish != nullptr) group.finish(request_);
    }
    CheckFiles();
    return true;
  }

  void AddSwitch(const char* names, bool& on, const char* help) override {
    if (IsNeeded(names)) app_.add_flag(names, on, help);
  }

  void AddText(const char* names, const char* placeholder, std::string& text,
               const char* help) override {
    if (IsNeeded(names)) app_.add_option(names, text, help)->type_name(placeholder);
  }

  void AddList(const char* names, const char* placeholder, std::vector<std::string>& values,
               const char* help) override {
    if (!IsNeeded(names)) return;
    app_.add_option(names, values, help)->type_name(placeholder)->allow_extra_args(false);
  }

  void AddChoices(const char* names, std::vector<std::string>& chosen,
                  std::vector<std::string> choices, const char* help) override {
    if (!IsNeeded(names)) return;
    app_.add_option(names, chosen, help)
        ->delimiter(',')
        ->allow_extra_args(false)
        ->check(CLI::IsMember(std::move(choices)));
  }

 private:
  struct Switch {
    std::string_view name;
    const CLI::Option* flag = nullptr;
    bool on = false;
  };

  // To declare all the flags would take longer than a small compile, so the parser hears only of
  // those that the arguments may name.
  bool IsNeeded(std::string_view names) const {
    return may_ask_for_help_ || !names.starts_with("--") ||
           std::ranges::any_of(long_flags_, [&](std::string_view flag) {
             return names.find(flag) != std::string_view::npos;
           });
  }

  void AddCommandFlags() {
    app_.add_option("files", request_.inputs, "WGSL or SPIR-V files, or - for standard input")
        ->type_name("FILE");
    CLI::Option* output =
        app_.add_option("-o,--output-name", request_.output, "The file to write; by default -")
            ->type_name("OUT");
    app_.add_option("-f,--format", format_,
                    "One of " + FormatNames() + "; by default as OUT's extension says, else spvasm")
        ->type_name("FORMAT");
    app_.add_flag("--validate", request_.validate, "Check SPIR-V or WGSL output");
    app_.add_flag("--parse-only", parse_only_, "The same as --format none");
    app_.add_option("--output-dir", request_.output_dir, "Write each FILE's output in this folder")
        ->type_name("DIR")
        ->excludes(output);
    app_.add_option("-j,--jobs", request_.jobs, "Compile N files at once; by default one a core")
        ->type_name("N")
        ->check(CLI::Range(1U, 1024U));
    app_.add_option("--options", options_file_, "Read options from a JSON file; flags win over it")
        ->type_name("FILE.json");
    app_.add_option("--diagnostics-format", diagnostics_format_, "How to print diagnostics")
        ->check(CLI::IsMember({"plain", "json"}));
    app_.add_option("--color", color_, "Whether to colour diagnostics; dark and light mean on")
        ->check(CLI::IsMember({"auto", "on", "off", "dark", "light"}));
    app_.add_flag("--version", version_, "Print the version and exit");
  }

  void AddLibraryFlags() {
    app_.option_defaults()->group("Compiler options");
    for (const OptionInfo& option : NotEmpty(ListOptions())) {
      if (option.kind != OptionInfo::Kind::kStructured && option.name != "target") {
        AddSetting(option);
      }
    }
    AddSetting({"target", OptionInfo::Kind::kText,
                "The code that reflection, an integration header or a lowered tree is about"});
    AddSetting({kAllowedExtensions, OptionInfo::Kind::kText,
                "The only WGSL extensions to allow, with commas between"});
    AddSetting({kDialect, OptionInfo::Kind::kText,
                "webgpu (the default), or wgpu for what naga takes with no directive"});
  }

  void AddSetting(const OptionInfo& option) {
    const std::string flag = FlagOf(option.name).append(TintAlias(option.name));
    if (!IsNeeded(flag)) return;
    const std::string help(option.help);
    if (option.kind == OptionInfo::Kind::kSwitch) {
      Switch& added = switches_.emplace_back();
      added.name = option.name;
      added.flag = app_.add_flag(flag, added.on, help);
      return;
    }
    const auto record = [this, name = option.name](const CLI::results_t& values) {
      Record(name, values);
      return true;
    };
    app_.add_option(flag, record, help)->type_name("VALUE")->take_all();
  }

  // No value of a repeated flag is lost: lists are joined, and other values must be the same. An
  // empty value clears a list.
  void Record(std::string_view name, const CLI::results_t& values) {
    settings_.emplace_back(name, values.front());
    for (const std::string& value : std::span(values).subspan(1)) {
      std::string& last = settings_.back().second;
      if (std::ranges::count(kListOptions, name) == 0) {
        if (value == last) continue;
        throw CLI::ValidationError(
            FlagOf(name), "takes one value, but is given '" + last + "' and '" + value + "'");
      }
      if (value.empty() || last.empty()) {
        settings_.emplace_back(name, value);
      } else {
        last.append(last.ends_with(',') ? "" : ",").append(value);
      }
    }
  }

  void ChooseFormat() {
    if (parse_only_) format_ = "none";
    if (!format_.empty()) {
      request_.format = FindFormat(format_);
      if (request_.format == nullptr) {
        throw CallError("unknown format '" + format_ + "'; the formats are " + FormatNames());
      }
    } else if ((request_.format = FormatOfFile(request_.output)) == nullptr &&
               request_.output != "-" && !request_.output.starts_with("/dev/")) {
      throw CallError("cannot tell the format from the name '" + request_.output +
                      "'; give --format");
    }
  }

  void ApplySettings() {
    const Format* chosen = request_.format;
    if (!options_file_.empty()) {
      const FileContents file = ReadFile(options_file_, kDefaultMemoryBudget);
      request_.options_file = file.identity;
      request_.options_path = options_file_;
      ApplyOptionsJson(file.bytes(), options_file_, request_);
    }
    // Flags win over what the file implies, too.
    for (const auto& [name, value] : settings_) {
      if (name == "glsl_version" && value.ends_with("es")) request_.options.glsl_desktop = false;
    }
    for (const auto& [name, flag, on] : switches_) {
      if (flag->count() != 0) ApplySetting(name, on ? "true" : "false", request_);
    }
    for (const auto& [name, value] : settings_) {
      if (name == "target") request_.format = chosen;
      ApplySetting(name, value, request_);
    }
    if (request_.format == nullptr) request_.format = FindFormat("spvasm");
  }

  void CheckFiles() const {
    if (request_.inputs.empty()) throw CallError("no input file; see --help");
    if (request_.inputs.size() > 1 && request_.output_dir.empty() &&
        request_.format->name != "none") {
      throw CallError("several input files need --output-dir; to name an output, give -o");
    }
  }

  CLI::App app_;
  Request& request_;
  std::vector<std::string_view> long_flags_;  // Those among the arguments.
  bool may_ask_for_help_ = false;
  std::vector<std::pair<std::string_view, std::string>> settings_;
  std::deque<Switch> switches_;  // The parser points into it.
  std::string format_;
  std::string options_file_;
  std::string diagnostics_format_ = "plain";
  std::string color_ = "auto";
  bool parse_only_ = false;
  bool version_ = false;
};

}  // namespace

ExitCode RunWithFlags(int argc, char** argv, Request& request, ExitCode (*run)(const Request&)) {
  // The parser outlives the run. Freed first, its many small blocks would have to be merged again
  // by the allocator, at a tenth of the cost of a small compile.
  FlagParser parser({argv, static_cast<size_t>(argc)}, request);
  return parser.Parse(argc, argv) ? run(request) : ExitCode::kOk;
}

}  // namespace umber::cli

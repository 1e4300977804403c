// SPDX-License-Identifier: Apache-2.0
#include "test/harness/msl/compiler.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "test/harness/msl/checker.h"
#include "test/harness/msl/syntax.h"
#include "test/harness/skips.h"
#include "test/support/paths.h"

namespace umber::test::msl {
namespace {

Exit RunClang(const std::vector<std::string>& arguments, std::string input = {}) {
  Command command;
  command.arguments = {"clang++-19",
                       "-std=c++14",
                       "-nostdinc",
                       "-O0",
                       "-fPIC",
                       "-fdeclspec",
                       "-fno-exceptions",
                       "-fno-rtti",
                       "-fsigned-char",
                       "-ffp-contract=off",
                       "-ftrivial-auto-var-init=pattern",
                       "-fsanitize=integer-divide-by-zero,signed-integer-overflow,shift-exponent,"
                       "float-cast-overflow,alignment,return",
                       "-fsanitize-trap=all",
                       "-ferror-limit=0",
                       "-fno-caret-diagnostics",
                       "-Wno-everything",
                       "-Werror=c++11-narrowing",
                       "-Werror=return-type",
                       "-Werror=reorder-init-list",
                       "-Werror=unsequenced",
                       "-Werror=vla"};
  command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
  command.input = std::move(input);
  return RunCommand(command);
}

// Attributes go because clang would expand the macro `threadgroup` in them. The #include goes
// because the library is precompiled, and #line so that errors name the shader's own file.
std::string WithoutAttributesOrDirectives(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const bool directive = text.starts_with("#include <metal_stdlib>") || text.starts_with("#line");
    if (directive || text.starts_with("[[")) {
      const size_t end = std::min(text.find(directive ? "\n" : "]]"), text.size());
      text.remove_prefix(std::min(directive ? end : end + 2, text.size()));
    } else {
      result += text[0];
      text.remove_prefix(1);
    }
  }
  return result;
}

// Clang's pragma for what the flags let Metal's compiler do with floats. It is null if one of them
// is unknown. No flag means fast math.
const char* PragmaForFlags(std::span<const std::string> flags) {
  const char* pragma = "#pragma clang fp reassociate(on) reciprocal(on) contract(fast)\n";
  for (const std::string& flag : flags) {
    if (flag == "-fno-fast-math") {
      pragma = "#pragma clang fp reassociate(off) reciprocal(off) contract(off)\n";
    } else if (flag != "-fmetal-math-mode=relaxed" && flag != "-fpreserve-invariance") {
      return nullptr;
    }
  }
  return pragma;
}

// Each shader is compiled in a namespace, where its names hide Metal's; at program scope they would
// be ambiguous. This code fails to compile on such a clash. Only the entry point may overload.
std::string ClashProbe(const Module& module, size_t index) {
  std::set<std::string> names(module.names.begin(), module.names.end());
  names.erase(std::string(module.FindEntryPoint()->result.name));
  if (names.empty()) return {};
  return absl::StrCat("namespace _names", index, " { extern int ", absl::StrJoin(names, ", "),
                      "; }\nnamespace _clash", index, " { using namespace metal; using namespace ",
                      "_names", index, "; using _size = char[sizeof(", absl::StrJoin(names, " + "),
                      ")]; }\n");
}

std::string Launcher(const Function& kernel, size_t index) {
  std::vector<std::string> arguments;
  for (const Declaration& parameter : kernel.parameters) {
    const Attribute& attribute = parameter.attributes.front();
    const std::string memory = attribute.name == "buffer"
                                   ? absl::StrCat("{i->buffer[", attribute.index(), "]}")
                                   : "{i->threadgroup_memory}";
    if (parameter.indirect.empty()) {
      arguments.push_back(absl::StrCat("_launch::Builtin(i->", std::string(attribute.name), ")"));
    } else {
      arguments.push_back((parameter.indirect == "*" ? "_launch::Pointer" : "_launch::Reference") +
                          memory);
    }
  }
  return absl::StrCat("extern \"C\" void ", Compiler::KernelSymbol(index),
                      "(const MetalInvocation* i) { _launch::current = i; _shader", index,
                      "::", std::string(kernel.result.name), "(", absl::StrJoin(arguments, ", "),
                      "); }\n");
}

std::string ShaderFileName(size_t index) { return absl::StrCat("shader", index, ".metal"); }

// Fails each shader in whose lines clang places an error, or the instantiation that led to one.
bool BlameShaders(const std::string& log, std::vector<Verdict>& verdicts) {
  bool blamed = false;
  for (size_t error = log.find("error: "); error != std::string::npos;) {
    const size_t line = log.rfind('\n', error) + 1;
    const size_t next = log.find("error: ", log.find('\n', error));
    const size_t end = next == std::string::npos ? log.size() : log.rfind('\n', next);
    const std::string report = "\n" + log.substr(line, end - line);
    if (const size_t place = report.find("\nshader"); place != std::string::npos) {
      Verdict& verdict = verdicts.at(std::stoul(report.substr(place + sizeof("shader"))));
      if (verdict.passed()) {
        verdict = Verdict::Failed(report.substr(1, report.find('\n', place + 1) - 1));
        blamed = true;
      }
    }
    error = next;
  }
  return blamed;
}

}  // namespace

std::vector<Verdict> Compiler::Check(std::span<const Source> shaders) {
  return Compile(shaders, "");
}

std::vector<Verdict> Compiler::Link(std::span<const Source> shaders, const std::string& path) {
  return Compile(shaders, path);
}

Verdict Compiler::LinkFiles(std::span<const std::string> files) {
  if (Verdict verdict = PrecompileLibrary(); !verdict.passed()) return verdict;
  std::vector<std::string> arguments = {
      "-include-pch", folder_.File("metal.pch"),  "-shared", "-nostdlib++",
      "-o",           folder_.File("library.so"), "-xc++"};
  for (size_t i = 0; i < files.size(); ++i) {
    WriteFile(arguments.emplace_back(folder_.File(ShaderFileName(i))),
              WithoutAttributesOrDirectives(files[i]));
  }
  const Exit exit = RunClang(arguments);
  return exit.ok() ? Verdict::Passed() : Verdict::Failed(exit.err);
}

std::string Compiler::KernelSymbol(size_t index) { return absl::StrCat("_run", index); }

Verdict Compiler::PrecompileLibrary() {
  if (precompiled_) return Verdict::Passed();
  const Exit exit =
      RunClang({"-x", "c++-header", ProjectPath("test/harness/msl/metal/metal_stdlib"),
                "-fpch-instantiate-templates", "-o", folder_.File("metal.pch")});
  if (exit.status == Exit::kNotFound) return MissingTool("clang++-19");
  precompiled_ = exit.ok();
  return precompiled_ ? Verdict::Passed() : Verdict::Failed(exit.err);
}

std::vector<Verdict> Compiler::Compile(std::span<const Source> shaders, const std::string& path) {
  std::vector<Verdict> verdicts(shaders.size(), PrecompileLibrary());
  std::vector<std::string> units(shaders.size());
  for (size_t i = 0; i < shaders.size(); ++i) {
    const Module module(shaders[i].text);
    const char* pragma = PragmaForFlags(shaders[i].flags);
    if (pragma == nullptr) verdicts[i] = Verdict::Failed("Metal's compiler lacks one of the flags");
    if (verdicts[i].passed()) verdicts[i] = CheckMetalRules(module);
    if (!verdicts[i].passed()) continue;
    units[i] =
        absl::StrCat(pragma, "namespace _shader", i, " {\n#line 1 \"", ShaderFileName(i), "\"\n",
                     WithoutAttributesOrDirectives(shaders[i].text), "\n}\n", ClashProbe(module, i),
                     path.empty() ? "" : Launcher(*module.FindEntryPoint(), i));
  }

  std::vector<std::string> arguments = {"-include-pch", folder_.File("metal.pch"), "-xc++", "-"};
  if (path.empty()) {
    arguments.emplace_back("-fsyntax-only");
  } else {
    arguments.insert(arguments.end(), {"-shared", "-nostdlib++", "-Wl,-Bsymbolic", "-o", path});
  }

  // Clang reports a bad instantiation once, however many shaders ask for it. So a shader passes
  // only in a run that has no error at all.
  while (std::ranges::any_of(verdicts, &Verdict::passed)) {
    std::string source;
    for (size_t i = 0; i < shaders.size(); ++i) {
      if (verdicts[i].passed()) source += units[i];
    }
    const Exit exit = RunClang(arguments, std::move(source));
    if (exit.ok()) break;
    if (BlameShaders(exit.err, verdicts)) continue;
    for (Verdict& verdict : verdicts) {
      if (verdict.passed()) verdict = Verdict::Failed("clang failed: " + exit.err);
    }
  }
  return verdicts;
}

}  // namespace umber::test::msl

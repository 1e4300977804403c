// SPDX-License-Identifier: Apache-2.0
#include "samples/lsp/show_code.h"

#include <algorithm>
#include <span>
#include <string>

#include "samples/cli/tables.h"
#include "umber/generate.h"
#include "umber/spirv_tools.h"

namespace umber::lsp {

Json ShowCode(Documents& documents, const Json& params) {
  const std::string& path = documents.Find(params).path;
  const uint32_t offset = documents.LinesOf(path).OffsetOf(params.at("position"));
  const std::string name = params.value("format", "wgsl");
  const cli::Format* format = cli::FindFormat(name);
  if (format == nullptr || format != &cli::FormatOfTarget(format->target)) {
    throw ProtocolError(ErrorCode::kInvalidParams, "'" + name + "' is not a target");
  }

  const Program program = documents.session().Check(path);
  const std::vector<EntryPoint> entry_points = program.entry_points();
  Options options;
  options.target = format->target;
  for (const query::Symbol& symbol : documents.session().Outline(path).items) {
    if (symbol.whole.begin <= offset && offset <= symbol.whole.end &&
        std::ranges::count(entry_points, symbol.name, &EntryPoint::name) != 0 &&
        symbol.kind == query::SymbolKind::kFunction) {
      options.entry_point = symbol.name;
    }
  }
  const Output output = Generate(program, options);
  if (!output.ok) {
    const auto error =
        std::ranges::find(output.diagnostics, Severity::kError, &Diagnostic::severity);
    throw std::runtime_error(error != output.diagnostics.end() ? error->message : "out of memory");
  }
  if (output.spirv.empty()) return output.text;
  const SpirvToolsResult assembly = DisassembleSpirv(output.spirv);
  if (!assembly.ok) throw std::runtime_error(assembly.text);
  return assembly.text;
}

}  // namespace umber::lsp

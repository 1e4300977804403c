// SPDX-License-Identifier: Apache-2.0
//
// Lints for C. A build without the part `lint` leaves this file out.
#include "umber/lint.h"

#include <utility>

#include "src/c_api/handles.h"
#include "src/schema/option_setter.h"

const UmberOutput* umber_lint(const UmberProgram* program, const char* names) {
  return umber::NewCOutput(program->program, nullptr, [&](const UmberOptions&) {
    umber::Lints lints = umber::Lint(program->program, umber::SplitList(names));
    return umber::Output{.ok = lints.ok, .diagnostics = std::move(lints.diagnostics)};
  });
}

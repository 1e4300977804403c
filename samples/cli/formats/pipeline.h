// SPDX-License-Identifier: Apache-2.0
//
// --pipeline, which takes its stages together to any format of code, and the flags about layouts.
#ifndef SAMPLES_CLI_FORMATS_PIPELINE_H_
#define SAMPLES_CLI_FORMATS_PIPELINE_H_

#include <span>

#include "samples/cli/flags.h"
#include "samples/cli/translation.h"

namespace umber::cli {

void AddPipelineFlags(Flags& flags, Request& request);
void ReadPipelineFlags(Request& request);

// Whether --pipeline is given with a format that `TranslatePipeline` writes. Host code reads the
// flag for itself.
bool WritesPipeline(const Request& request);

// Like `Translate`, but each of the one or two `inputs` is a module of its own.
Translation TranslatePipeline(std::span<const SourceFile> inputs, const Request& request);

}  // namespace umber::cli

#endif  // SAMPLES_CLI_FORMATS_PIPELINE_H_

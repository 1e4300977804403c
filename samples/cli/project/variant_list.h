// SPDX-License-Identifier: Apache-2.0
//
// The file that --variants names. docs/projects.md has its form.
#ifndef SAMPLES_CLI_PROJECT_VARIANT_LIST_H_
#define SAMPLES_CLI_PROJECT_VARIANT_LIST_H_

#include <map>
#include <string>
#include <vector>

namespace umber::cli {

struct Variant {
  std::string name;  // Empty if the file gives none.
  // Each variant of a file has every feature that any has.
  std::map<std::string, bool> features;
  std::map<std::string, double> overrides;
  std::map<std::string, std::string> constants;
};

// Throws CallError.
std::vector<Variant> ReadVariants(const std::string& path);

// What became of one variant.
struct VariantOutputs {
  struct File {
    std::string entry_point;  // Empty unless the variant has a file for each of several.
    std::string name;
  };

  bool ok = false;
  std::vector<File> files;
};

// The JSON that says which files each variant has. `outputs` has an item for each variant.
std::string FormatVariantManifest(const std::string& input, const std::vector<Variant>& variants,
                                  const std::vector<VariantOutputs>& outputs);

}  // namespace umber::cli

#endif  // SAMPLES_CLI_PROJECT_VARIANT_LIST_H_

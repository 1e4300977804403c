// SPDX-License-Identifier: Apache-2.0
//
// Options by name, for flags, configuration files, bindings to other languages and cache keys.
#ifndef UMBER_NAMED_OPTIONS_H_
#define UMBER_NAMED_OPTIONS_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "umber/export.h"
#include "umber/language.h"
#include "umber/options.h"

namespace umber {

struct OptionInfo {
  enum class Kind : uint8_t {
    kSwitch,      // True or false.
    kText,        // One string sets it.
    kStructured,  // Its parts are set one by one.
  };

  std::string_view name;  // That of the field of Options.
  Kind kind = Kind::kSwitch;
  std::string_view help;
};

// Every field of Options. Empty if memory runs out.
UMBER_API std::vector<OptionInfo> ListOptions();

// Sets the field at `path`, or returns why not, such as "out of memory", and leaves `options` as
// it was.
//
// A path joins field names and list indices with dots; the index past the end adds an element.
// Enumerators are in lower case with hyphens. An empty value clears a list or an optional.
//
//   "target"                      "hlsl-fxc"
//   "msl_version"                 "3.1"
//   "sample_mask"                 "0xF"
//   "bindings.0.target.binding"   "4"
//   "bgra_locations"              "0,2"
//   "overrides.gain"              "2.5"
//   "overrides"                   "gain=2.5,7=1"
//
// Each call searches the overrides that are set already, so give many of them as one list.
[[nodiscard]] UMBER_API std::optional<std::string> SetOption(Options& options,
                                                             std::string_view path,
                                                             std::string_view value);

// A JSON object of every field, which ReadOptionsJson and the command line's --options read back.
// Empty if memory runs out.
UMBER_API std::string OptionsToJson(const Options& options);

// Bytes that hold all that the generated code depends on: the files, both sets of options and the
// library's version. Compare them whole, or by a cryptographic hash. Empty if memory runs out: key
// no cache on that.
UMBER_API std::string CacheKey(std::span<const SourceFile> files, const ParseOptions& parse_options,
                               const Options& options);

// The same on every run and host, and 0 if memory runs out. It is no cache key: it leaves out what
// `CacheKey` adds, and whoever picks the options can make two of them collide.
UMBER_API uint64_t HashOptions(const Options& options);

// As WGSL spells them, such as "f16".
UMBER_API std::string_view ExtensionName(Extension extension);
UMBER_API std::optional<Extension> FindExtension(std::string_view name);

}  // namespace umber

#endif  // UMBER_NAMED_OPTIONS_H_

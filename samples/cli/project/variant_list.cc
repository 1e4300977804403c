// SPDX-License-Identifier: Apache-2.0

#include "samples/cli/project/variant_list.h"

#include <algorithm>
#include <initializer_list>
#include <set>
#include <string_view>
#include <utility>

#include "nlohmann/json.hpp"
#include "samples/cli/files.h"
#include "samples/cli/request.h"

namespace umber::cli {
namespace {

using nlohmann::json;

constexpr size_t kMostVariants = 65536;
// Of all variants together.
constexpr size_t kMostSettings = size_t{1} << 22;
constexpr size_t kMostVariantsBytes = size_t{16} << 20;

// `what` should not quote a JSON value, since one may be too deep to print.
void Want(bool holds, const std::string& what) {
  if (!holds) throw CallError(what);
}

void AllowOnly(const json& object, const std::string& what,
               std::initializer_list<std::string_view> keys) {
  Want(object.is_object(), what + " must be an object");
  for (const auto& item : object.items()) {
    Want(std::ranges::count(keys, item.key()) != 0, "unknown key '" + item.key() + "' in " + what);
  }
}

// The member `key` of `object`, or else an empty object.
const json& PartOf(const json& object, const char* key) {
  static const json none = json::object();
  return object.contains(key) ? object[key] : none;
}

// Sets one name of the group "features", "overrides" or "constants".
void SetValue(Variant& variant, std::string_view group, const std::string& name,
              const json& value) {
  if (group == "features") {
    Want(value.is_boolean(), "the feature '" + name + "' must be true or false");
    variant.features[name] = value;
  } else if (group == "overrides") {
    Want(value.is_number() || value.is_boolean(),
         "the override '" + name + "' must be a number, true or false");
    variant.overrides[name] =
        value.is_boolean() ? (value.get<bool>() ? 1.0 : 0.0) : value.get<double>();
  } else {
    Want(value.is_primitive() && !value.is_null(),
         "the constant '" + name + "' must be a number or a string of WGSL");
    variant.constants[name] = value.is_string() ? value.get<std::string>() : value.dump();
  }
}

std::string FeatureName(const json& name) {
  Want(name.is_string(), "a feature's name must be a string");
  return name;
}

Variant ReadVariant(const json& object) {
  AllowOnly(object, "a variant", {"name", "features", "overrides", "constants"});
  Variant variant;
  if (object.contains("name")) {
    Want(object["name"].is_string(), "a variant's name must be a string");
    variant.name = object["name"];
  }
  for (const std::string group : {"features", "overrides", "constants"}) {
    const json& values = PartOf(object, group.c_str());
    if (group == "features" && values.is_array()) {
      for (const json& name : values) variant.features[FeatureName(name)] = true;
      continue;
    }
    Want(values.is_object(), "a variant's '" + group + "' must be an object");
    for (const auto& item : values.items()) SetValue(variant, group, item.key(), item.value());
  }
  return variant;
}

size_t SettingsOf(const Variant& variant) {
  return 1 + variant.features.size() + variant.overrides.size() + variant.constants.size();
}

void CheckSize(size_t variants, size_t settings_of_each) {
  Want(variants <= kMostVariants && variants * settings_of_each <= kMostSettings,
       "it passes the limit of " + std::to_string(kMostVariants) + " variants, or of " +
           std::to_string(kMostSettings) + " settings in all");
}

// Replaces each variant by `count` of them, the nth of which `choose` changes.
template <typename Choose>
void Multiply(std::vector<Variant>& variants, size_t count, Choose choose) {
  Want(count != 0, "a list in 'product' is empty");
  CheckSize(variants.size() * count,
            SettingsOf(*std::ranges::max_element(variants, {}, SettingsOf)) + 1);
  std::vector<Variant> product;
  product.reserve(variants.size() * count);
  for (Variant& variant : variants) {
    for (size_t n = 0; n + 1 < count; ++n) choose(product.emplace_back(variant), n);
    choose(product.emplace_back(std::move(variant)), count - 1);
  }
  variants = std::move(product);
}

void ApplyProduct(const json& product, std::vector<Variant>& variants) {
  AllowOnly(product, "'product'", {"features", "overrides", "constants"});
  for (const std::string group : {"features", "overrides", "constants"}) {
    const json& axes = PartOf(product, group.c_str());
    if (group == "features" && axes.is_array()) {
      for (const json& axis : axes) {
        // A name is off and then on. Of a list of names, one is on at a time, or none for a null.
        Multiply(variants, axis.is_array() ? axis.size() : 2, [&](Variant& variant, size_t n) {
          if (!axis.is_array()) variant.features[FeatureName(axis)] = n == 1;
          if (axis.is_array() && !axis[n].is_null()) variant.features[FeatureName(axis[n])] = true;
        });
      }
      continue;
    }
    Want(axes.is_object(), "the product's '" + group + "' must be an object");
    for (const auto& axis : axes.items()) {
      Want(axis.value().is_array(), "in 'product', '" + axis.key() + "' must be a list of values");
      Multiply(variants, axis.value().size(), [&](Variant& variant, size_t n) {
        SetValue(variant, group, axis.key(), axis.value()[n]);
      });
    }
  }
}

std::vector<Variant> ExpandVariants(const json& file) {
  if (!file.is_array()) AllowOnly(file, "the file", {"variants", "product"});
  std::vector<Variant> variants;
  if (file.is_array() || file.contains("variants")) {
    const json& list = file.is_array() ? file : file["variants"];
    Want(list.is_array(), "'variants' must be a list");
    CheckSize(list.size(), 1);
    for (const json& object : list) variants.push_back(ReadVariant(object));
  } else if (file.contains("product")) {
    variants.emplace_back();
  }
  Want(!variants.empty(), "it has no variants");
  if (file.contains("product")) ApplyProduct(file["product"], variants);

  std::set<std::string> features;
  for (const Variant& variant : variants) {
    for (const auto& [name, on] : variant.features) features.insert(name);
  }
  CheckSize(variants.size(), features.size());
  for (Variant& variant : variants) {
    for (const std::string& name : features) variant.features.emplace(name, false);
  }
  return variants;
}

}  // namespace

std::vector<Variant> ReadVariants(const std::string& path) {
  const FileContents file = ReadFile(path, kMostVariantsBytes);
  try {
    return ExpandVariants(json::parse(file.bytes()));
  } catch (const json::exception& error) {
    const std::string_view message = error.what();
    throw CallError(path + ": " + std::string(message.substr(message.find("] ") + 2)));
  } catch (const CallError& error) {
    throw CallError(path + ": " + error.what());
  }
}

std::string FormatVariantManifest(const std::string& input, const std::vector<Variant>& variants,
                                  const std::vector<VariantOutputs>& outputs) {
  const auto print = [](const json& value) {
    return value.dump(-1, ' ', false, json::error_handler_t::replace);
  };
  // A variant on each line.
  std::string text = R"({"version":1,"input":)" + print(input) + R"(,"variants":[)";
  for (size_t i = 0; i < variants.size(); ++i) {
    json entry = {{"features", json::array()},
                  {"overrides", variants[i].overrides},
                  {"constants", variants[i].constants},
                  {"ok", outputs[i].ok},
                  {"outputs", json::array()}};
    if (!variants[i].name.empty()) entry["name"] = variants[i].name;
    for (const auto& [name, on] : variants[i].features) {
      if (on) entry["features"].push_back(name);
    }
    for (const VariantOutputs::File& file : outputs[i].files) {
      json& output = entry["outputs"].emplace_back();
      output["file"] = file.name;
      if (!file.entry_point.empty()) output["entry_point"] = file.entry_point;
    }
    text.append(i == 0 ? "\n" : ",\n").append(print(entry));
  }
  return text + "\n]}\n";
}

}  // namespace umber::cli

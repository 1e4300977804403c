// SPDX-License-Identifier: Apache-2.0
#include "test/harness/msl/checker.h"

#include <algorithm>
#include <map>
#include <set>
#include <string>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace umber::test::msl {
namespace {

// Whether `word` is one of the space-separated `words`.
bool Among(std::string_view word, std::string_view words) {
  for (size_t start = 0; start < words.size();) {
    const size_t end = std::min(words.find(' ', start), words.size());
    if (words.substr(start, end - start) == word) return true;
    start = end + 1;
  }
  return false;
}

constexpr std::string_view kNotInMetal =
    "double goto new delete throw try catch virtual dynamic_cast typeid register thread_local "
    "asm main";
constexpr std::string_view kVaryingTypes =
    "float float2 float3 float4 half half2 half3 half4 int int2 int3 int4 uint uint2 uint3 uint4";
constexpr std::string_view kInputs = "kernel vertex fragment";

// A place is a stage, for the entry point's parameters, or a stage with "-in" or "-out", for the
// members of its [[stage_in]] parameter and of its result.
struct AttributeRule {
  std::string_view name;
  std::string_view places;
  std::string_view types = {};  // Any, if empty.
  int indices = 0;              // If it takes an index, that must be below this.
  bool qualifies = false;       // Only goes with another attribute.
};

constexpr AttributeRule kAttributeRules[] = {
    {"buffer", kInputs, "", 31},
    {"texture", kInputs, "", 128},
    {"sampler", kInputs, "sampler", 16},
    {"threadgroup", "kernel", "", 31},
    {"stage_in", "vertex fragment"},
    {"thread_index_in_threadgroup", "kernel", "uint"},
    {"thread_position_in_threadgroup", "kernel", "uint3"},
    {"thread_position_in_grid", "kernel", "uint3"},
    {"threadgroup_position_in_grid", "kernel", "uint3"},
    {"threadgroups_per_grid", "kernel", "uint3"},
    {"simdgroup_index_in_threadgroup", "kernel", "uint"},
    {"simdgroups_per_threadgroup", "kernel", "uint"},
    {"thread_index_in_simdgroup", "kernel fragment", "uint"},
    {"threads_per_simdgroup", "kernel fragment", "uint"},
    {"vertex_id", "vertex", "uint"},
    {"instance_id", "vertex", "uint"},
    {"attribute", "vertex-in", kVaryingTypes, 31},
    {"position", "vertex-out fragment fragment-in", "float4"},
    {"point_size", "vertex-out", "float"},
    {"clip_distance", "vertex-out", "float"},
    {"user", "vertex-out fragment-in", kVaryingTypes},
    {"front_facing", "fragment fragment-in", "bool"},
    {"primitive_id", "fragment fragment-in", "uint"},
    {"sample_id", "fragment", "uint"},
    {"sample_mask", "fragment fragment-out", "uint"},
    {"barycentric_coord", "fragment-in", "float3"},
    {"amplification_id", "vertex fragment", "uint"},
    {"color", "fragment fragment-in fragment-out", kVaryingTypes, 8},
    {"depth", "fragment-out", "float"},
    {"index", "fragment-out", "", 2, true},
    {"invariant", "vertex-out", "float4", 0, true},
};

constexpr std::string_view kInterpolations =
    "flat center_perspective center_no_perspective centroid_perspective centroid_no_perspective "
    "sample_perspective sample_no_perspective";
constexpr AttributeRule kInterpolationRule = {"", "vertex-out fragment-in", "", 0, true};

const AttributeRule* FindAttributeRule(std::string_view name) {
  if (Among(name, kInterpolations)) return &kInterpolationRule;
  const auto* rule = std::ranges::find(kAttributeRules, name, &AttributeRule::name);
  return rule == std::end(kAttributeRules) ? nullptr : rule;
}

bool HasAttribute(const Declaration& declaration, std::string_view name) {
  return std::ranges::count(declaration.attributes, name, &Attribute::name) > 0;
}

bool IsTextureType(std::string_view type) {
  return Among(type,
               "texture1d texture2d texture2d_array texture2d_ms texture3d texturecube "
               "texturecube_array depth2d depth2d_array depth2d_ms depthcube depthcube_array");
}

class MetalRules {
 public:
  explicit MetalRules(const Module& module) : module_(module) {}

  Verdict Check() {
    CheckTokens();
    for (const Declaration& variable : module_.variables) {
      Require(variable.address_space == "constant", variable.name,
              " is at program scope but not in the constant address space");
    }
    int entry_points = 0;
    for (const Function& function : module_.functions) {
      CheckBody(function);
      if (function.stage.empty()) {
        for (const Declaration& parameter : function.parameters) {
          Require(parameter.attributes.empty(), parameter.name, " cannot have an attribute");
        }
      } else {
        ++entry_points;
        CheckEntryPoint(function);
      }
    }
    Require(entry_points == 1, "expected one entry point");
    return verdict_;
  }

 private:
  template <typename... Parts>
  void Require(bool condition, const Parts&... parts) {
    if (condition || verdict_.failed()) return;
    verdict_ = Verdict::Failed(absl::StrCat("not MSL: ", std::string(parts)...));
  }

  bool IsType(std::string_view token) const {
    if (token.starts_with("packed_")) token.remove_prefix(token.find('_') + 1);
    if (token.starts_with("atomic_")) token.remove_prefix(token.find('_') + 1);
    const std::string_view scalar = token.substr(0, token.find_first_of("234"));
    const std::string_view shape = token.substr(scalar.size());
    return (Among(scalar, "bool char uchar short ushort int uint long ulong half float") &&
            (shape.size() <= 1 || (shape.size() == 3 && shape[1] == 'x'))) ||
           Among(token, "array sampler auto") || IsTextureType(token) ||
           module_.FindStruct(token) != nullptr;
  }

  // If a type starts at `i`, the index after it, its qualifiers and its `*` or `&`; otherwise `i`.
  size_t SkipType(Tokens tokens, size_t i) const {
    const auto skip_qualifiers = [&](size_t at) {
      while (at < tokens.size() && (tokens[at] == "const" || IsAddressSpace(tokens[at]))) ++at;
      return at;
    };
    if (i > 0 && (tokens[i - 1] == "." || tokens[i - 1] == "->")) return i;
    size_t end = skip_qualifiers(i);
    if (end == tokens.size() || !IsType(tokens[end])) return i;
    if (++end < tokens.size() && tokens[end] == "<") end = SkipBrackets(tokens, end);
    end = skip_qualifiers(end);
    return end < tokens.size() && Among(tokens[end], "* &") ? skip_qualifiers(end + 1) : end;
  }

  void CheckTokens() {
    const Tokens tokens = module_.tokens;
    for (size_t i = 0; i < tokens.size();) {
      Require(!Among(tokens[i], kNotInMetal), "Metal does not allow '", tokens[i], "'");
      const size_t end = SkipType(tokens, i);
      const Declaration type = ParseDeclaration(tokens.subspan(i, end - i));
      Require(type.indirect.empty() || !type.address_space.empty(), "a pointer or reference to ",
              type.name, " has no address space");
      i = std::max(end, i + 1);
    }
  }

  void CheckBody(const Function& function) {
    scope_.clear();
    for (const Declaration& variable : module_.variables) scope_[variable.name] = variable;
    for (const Declaration& parameter : function.parameters) scope_[parameter.name] = parameter;
    const Tokens body = function.body;
    for (size_t i = 0; i + 1 < body.size();) {
      const size_t end = SkipType(body, i);
      if (end > i && end + 1 < body.size() && IsIdentifier(body[end])) {
        Declare(function, body.subspan(i), end - i);
      } else if (body[i] == "reinterpret_cast") {
        const size_t operand = SkipBrackets(body, i + 1);
        RequireSpace(SpaceOf(body.subspan(i)), body.subspan(operand), "a cast");
      } else if (body[i + 1] == "(" && (i == 0 || body[i - 1] != ".")) {
        CheckCall(function, body.subspan(i));
      }
      Require(body[i] != "static", "a function's variable cannot be static");
      i = std::max(end, i + 1);
    }
  }

  void Declare(const Function& function, Tokens tokens, size_t name) {
    const Declaration local = ParseDeclaration(tokens.first(name + 1));
    if (local.indirect.empty()) {
      Require(local.address_space != "device" &&
                  (local.address_space != "threadgroup" || function.stage == "kernel"),
              local.name, " cannot be declared in the ", local.address_space, " address space");
    } else if (tokens[name + 1] == "=") {
      RequireSpace(local.address_space, tokens.subspan(name + 2), local.name);
    }
    const Struct* aggregate = module_.FindStruct(local.type);
    if (aggregate != nullptr && name + 2 < tokens.size() && tokens[name + 2] == "{") {
      CheckArguments(aggregate->members, tokens, name + 2);
    }
    scope_[local.name] = local;
  }

  void CheckCall(const Function& caller, Tokens call) {
    const Function* callee = module_.FindFunction(call[0]);
    if (callee == nullptr) return;
    Require(callee < &caller, call[0], " is recursive");
    Require(callee->stage.empty(), "the entry point ", call[0], " is called");
    CheckArguments(callee->parameters, call, 1);
  }

  void CheckArguments(const std::vector<Declaration>& parameters, Tokens tokens, size_t open) {
    if (std::ranges::all_of(parameters, &std::string_view::empty, &Declaration::indirect)) return;
    const size_t end = SkipBrackets(tokens, open);
    size_t index = 0;
    for (size_t i = open + 1; i + 1 < end && index < parameters.size(); ++index, ++i) {
      if (!parameters[index].indirect.empty()) {
        RequireSpace(parameters[index].address_space, tokens.subspan(i), parameters[index].name);
      }
      while (i + 1 < end && tokens[i] != ",") {
        const bool opens = Among(tokens[i], "( [ {") || (tokens[i] == "<" && IsType(tokens[i - 1]));
        i = opens ? SkipBrackets(tokens, i) : i + 1;
      }
    }
  }

  // The address space of the place that `expression` starts with, or points to. Empty if unknown.
  std::string_view SpaceOf(Tokens expression) const {
    size_t i = 0;
    while (i < expression.size() && Among(expression[i], "( * &")) ++i;
    if (i + 1 >= expression.size()) return {};
    if (expression[i] == "reinterpret_cast") {
      const size_t end = SkipBrackets(expression, i + 1);
      return ParseDeclaration(expression.subspan(i + 2, end - i - 2)).address_space;
    }
    const auto root = scope_.find(expression[i]);
    if (root == scope_.end()) return {};
    std::string_view space = root->second.address_space;
    const Struct* owner = module_.FindStruct(root->second.type);
    for (++i; owner != nullptr && i + 1 < expression.size(); i += 2) {
      while (i + 2 < expression.size() && expression[i] == ")") ++i;
      const auto member = std::ranges::find(owner->members, expression[i + 1], &Declaration::name);
      if (!Among(expression[i], ". ->") || member == owner->members.end()) break;
      if (!member->indirect.empty()) space = member->address_space;
      owner = module_.FindStruct(member->type);
    }
    return space.empty() ? "thread" : space;
  }

  void RequireSpace(std::string_view expected, Tokens expression, std::string_view what) {
    const std::string_view actual = SpaceOf(expression);
    Require(actual.empty() || actual == expected, what, " wants the ", expected,
            " address space, not ", actual);
  }

  void CheckEntryPoint(const Function& entry) {
    const std::string stage(entry.stage);
    for (const Attribute& attribute : entry.result.attributes) {
      Require(attribute.name == (stage == "kernel" ? "max_total_threads_per_threadgroup"
                                                   : "early_fragment_tests") &&
                  stage != "vertex",
              "a ", stage, " function cannot have [[", attribute.name, "]]");
    }
    for (const std::string_view function : {"dfdx", "dfdy", "fwidth", "discard_fragment", "bias"}) {
      Require(stage == "fragment" || !Calls(function), function, " outside a fragment function");
    }
    Require(stage == "kernel" || !Calls("threadgroup_barrier"), "a barrier outside a kernel");

    for (const Declaration& parameter : entry.parameters) {
      CheckAttributes(parameter, stage);
      CheckResource(parameter);
      if (HasAttribute(parameter, "stage_in")) CheckMembers(parameter.type, stage + "-in");
    }
    seen_.clear();
    if (entry.result.type == "void") return;
    Require(stage != "kernel", "a kernel returns void");
    CheckMembers(entry.result.type, stage + "-out");
    Require(stage != "vertex" || seen_.contains("position "), "no [[position]] is returned");
  }

  bool Calls(std::string_view function) const {
    const std::string_view call[] = {function, "("};
    return !std::ranges::search(module_.tokens, call).empty();
  }

  void CheckResource(const Declaration& parameter) {
    const std::string_view space = parameter.indirect.empty() ? "" : parameter.address_space;
    const bool is_buffer =
        Among(space, "device constant") || parameter.type == "instance_acceleration_structure";
    Require(HasAttribute(parameter, "buffer") == is_buffer &&
                HasAttribute(parameter, "threadgroup") == (space == "threadgroup") &&
                HasAttribute(parameter, "texture") == IsTextureType(parameter.element) &&
                space != "thread",
            "the type of ", parameter.name, " does not suit its attribute");
    const Struct* pointee = module_.FindStruct(parameter.type);
    if (pointee == nullptr || space.empty()) return;
    int last_id = -1;
    for (const Declaration& member : pointee->members) {
      for (const Attribute& attribute : member.attributes) {
        Require(attribute.name == "id" && attribute.index() > last_id, "the members of ",
                pointee->name, " can only have [[id]]s, which must increase");
        last_id = attribute.index();
      }
    }
  }

  void CheckMembers(std::string_view type, const std::string& place) {
    const Struct* interface = module_.FindStruct(type);
    Require(interface != nullptr && !interface->members.empty(), type, " is not a ", place,
            " struct");
    if (interface == nullptr) return;
    for (const Declaration& member : interface->members) {
      CheckAttributes(member, place);
      Require(!member.is_array || HasAttribute(member, "clip_distance"), member.name,
              " cannot be an array");
      Require(place != "fragment-in" || !HasAttribute(member, "user") ||
                  !absl::StrContains(std::string(member.type), "int") ||
                  HasAttribute(member, "flat"),
              "the integer ", member.name, " must be [[flat]]");
    }
  }

  void CheckAttributes(const Declaration& declaration, const std::string& place) {
    int meanings = 0;
    std::string key;
    for (const Attribute& attribute : declaration.attributes) {
      const AttributeRule* rule = FindAttributeRule(attribute.name);
      Require(rule != nullptr && Among(place, rule->places), "[[", attribute.name,
              "]] is not allowed in ", place);
      if (rule == nullptr) return;
      Require(rule->types.empty() ||
                  Among(attribute.name == "sampler" ? declaration.element : declaration.type,
                        rule->types),
              "[[", attribute.name, "]] is not allowed on ", declaration.type);
      Require(rule->indices == 0 || (attribute.index() >= 0 && attribute.index() < rule->indices),
              "the index of [[", attribute.name, "]] is out of range");
      Require(attribute.name != "depth" || Among(attribute.argument, "any greater less"),
              "[[depth]] needs any, greater or less");
      if (!rule->qualifies) ++meanings;
      if (!rule->qualifies || attribute.index() > 0) {
        key.append(attribute.name).append(" ").append(attribute.argument);
      }
    }
    Require(meanings == 1, declaration.name, " needs one attribute that says what it is");
    Require(seen_.insert(key).second, "[[", key, "]] is used twice");
  }

  const Module& module_;
  std::map<std::string_view, Declaration> scope_;
  std::set<std::string> seen_;
  Verdict verdict_;
};

}  // namespace

Verdict CheckMetalRules(const Module& module) { return MetalRules(module).Check(); }

}  // namespace umber::test::msl

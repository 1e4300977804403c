// SPDX-License-Identifier: Apache-2.0
//
// The resolved tree says where each expression and statement lies, and what may stand in its place.
// The change itself is made to the text.
#include "fuzzers/mutator.h"

#include <algorithm>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "src/api/program_data.h"

namespace umber::fuzz {
namespace {

// In a pattern, $ is the old text, # another of its kind, and ? its type.
using Patterns = std::vector<const char*>;

// Any word of a row may be tried in place of another.
constexpr const char* kLikeWords[] = {
    "i32 u32 f32 f16 bool vec2f vec3f vec4f vec3i vec3u vec4u mat2x2f mat3x2f mat4x3f",
    "vec2 vec3 vec4 array atomic mat2x2 mat3x3 mat2x4",
    "let var const override",
    "function private workgroup uniform storage immediate",
    "read write read_write",
    "break continue return discard",
    "vertex fragment compute must_use invariant",
    "location id size align group binding blend_src",
    "flat linear perspective center centroid sample first either",
    "position frag_depth sample_mask sample_index front_facing vertex_index instance_index",
    "local_invocation_id local_invocation_index num_workgroups subgroup_size primitive_index",
    "texture_1d texture_2d texture_2d_array texture_3d texture_cube texture_multisampled_2d",
    "textureSample textureSampleBias textureSampleLevel textureLoad textureGather",
    "abs sign floor fract sqrt log normalize dpdx countOneBits firstLeadingBit subgroupAdd",
    "min max pow step atan2 dot distance ldexp",
    "clamp mix fma smoothstep select extractBits",
    "atomicAdd atomicMax atomicXor atomicExchange atomicStore",
    "workgroupBarrier storageBarrier textureBarrier",
    "0 1 2 3 4 7 16 31 32 255 65536 2147483647 4294967295 0u 1u 4u 32u 1i 1f 1h 1e38",
};

Patterns ExpressionPatterns(const ast::Type& type) {
  if (type.kind > ast::TypeKind::kVector) {
    return {"#", "?()", "array($, #)[1]"};
  }
  Patterns patterns = {"#", "?()", "select($, #, true)", "array($, #)[u32(vec4($).x)]"};
  const auto add = [&](const Patterns& more) {
    patterns.insert(patterns.end(), more.begin(), more.end());
  };
  if (type.IsBool()) {
    add({"!$", "$ & #", "$ == #", "?(all($) && any(#))", "?(any($) || all(#))", "?(true)"});
    return patterns;
  }
  add({"$ + #", "$ - #", "$ * #", "$ / #", "$ % #", "abs($)", "min($, #)", "clamp($, #, #)", "?(1)",
       "?(32)", "?($ < #)", "bitcast<?>($)"});
  if (type.IsInteger()) {
    add({"~$", "$ & #", "$ ^ #", "?(2147483647)", "firstLeadingBit($)", "extractBits($, 30, 2)"});
  } else {
    add({"-$", "modf($).fract", "frexp($).fract", "pow($, #)", "fwidth($)", "?(65504)"});
  }
  if (type.IsScalar()) add({"vec3($).z", "?(u32($) << u32(#))", "?(f32($))", "vec2($)[i32(#)]"});
  return patterns;
}

Patterns StatementPatterns() {
  return {"",
          "$ #",
          "# $",
          "{ $ } $",
          "if true { $ } else { # }",
          "loop { $ }",
          "loop { # continuing { $ break if true; } }",
          "for (var n = 0; n < 4; n++) { $ if n > 1 { continue; } # }",
          "while true { switch 1 { case 1 { $ continue; } default { # } } break; }",
          "$ return;",
          "$ break;",
          "discard; $",
          "$ workgroupBarrier();"};
}

// The expressions and statements of one function.
struct Sites {
  void Add(const ast::Expression* expression) {
    if (expression == nullptr) return;
    if (expression->type != nullptr && expression->type != ast::kVoidType) {
      expressions.push_back(expression);
    }
    ForEachChild(*expression, [&](const ast::Expression* child) { Add(child); });
  }

  void Add(const ast::Statement* statement) {
    if (statement == nullptr) return;
    if (const auto* block = statement->If<ast::Block>()) {
      for (const ast::Statement* inner : block->statements) {
        statements.push_back(inner);
        Add(inner);
      }
    } else if (const auto* declare = statement->If<ast::Declare>()) {
      Add(declare->variable->initializer);
    } else if (const auto* assign = statement->If<ast::Assign>()) {
      Add(assign->target);
      Add(assign->value);
    } else if (const auto* evaluate = statement->If<ast::Evaluate>()) {
      Add(evaluate->call);
    } else if (const auto* result = statement->If<ast::Return>()) {
      Add(result->value);
    } else if (const auto* branch = statement->If<ast::IfElse>()) {
      Add(branch->condition);
      Add(branch->body);
      Add(branch->otherwise);
    } else if (const auto* choice = statement->If<ast::Switch>()) {
      Add(choice->selector);
      for (const ast::Clause& clause : choice->clauses) Add(clause.body);
    } else if (const auto* loop = statement->If<ast::Loop>()) {
      Add(loop->condition);
      Add(loop->body);
      if (loop->form == ast::LoopForm::kLoop) Add(loop->continuing);
      Add(loop->break_if);
    }
  }

  std::vector<const ast::Expression*> expressions;
  std::vector<const ast::Statement*> statements;
};

class Mutator {
 public:
  Mutator(std::string_view source, Random& random) : source_(source), random_(random) {}

  std::string ChangeExpression(const std::vector<const ast::Expression*>& expressions) {
    const ast::Expression* old = random_.Pick(expressions);
    // One that comes earlier is more likely to be in scope. Any other tests the type rules.
    const bool any_type = random_.OneIn(8);
    std::vector<const ast::Expression*> others = {old};
    for (const ast::Expression* other : expressions) {
      if (other->span.end <= old->span.end && (any_type || other->type == old->type)) {
        others.push_back(other);
      }
    }
    const char* pattern = old->IsPlace() ? "#" : random_.Pick(ExpressionPatterns(*old->type));
    const auto enclosed = [](const std::string& text) { return "(" + text + ")"; };
    return Replace(old->span, enclosed(absl::StrReplaceAll(
                                  pattern, {{"$", enclosed(TextOf(old->span))},
                                            {"#", enclosed(TextOf(random_.Pick(others)->span))},
                                            {"?", Describe(*old->type)}})));
  }

  std::string ChangeStatement(const std::vector<const ast::Statement*>& statements) {
    const uint32_t index = random_.Below(statements.size());
    const Span old = WithSemicolon(statements[index]->span);
    const Span other = WithSemicolon(statements[random_.Below(index + 1)]->span);
    return Replace(old, absl::StrReplaceAll(
                            random_.Pick(StatementPatterns()),
                            {{"$", TextOf(old)}, {"#", absl::StrCat("{ ", TextOf(other), " }")}}));
  }

  std::string ChangeWord() {
    const std::vector<Span> words = Words();
    if (words.empty()) return std::string(source_);
    for (int attempt = 0; attempt < 4; ++attempt) {
      const Span word = random_.Pick(words);
      for (const char* row : kLikeWords) {
        if (!absl::StrContains(absl::StrCat(" ", row, " "), absl::StrCat(" ", TextOf(word), " "))) {
          continue;
        }
        const std::vector<std::string> like = absl::StrSplit(row, ' ');
        return Replace(word, random_.Pick(like));
      }
    }
    const Span word = random_.Pick(words);
    return Replace(word, TextOf(random_.Pick(words)));
  }

 private:
  std::string TextOf(Span span) const {
    return std::string(source_.substr(span.begin, span.end - span.begin));
  }

  std::string Replace(Span span, std::string_view text) const {
    return std::string(source_).replace(span.begin, span.end - span.begin, text);
  }

  Span WithSemicolon(Span span) const {
    return {span.begin, span.end + (source_.substr(span.end).starts_with(';') ? 1 : 0)};
  }

  // Those outside line comments.
  std::vector<Span> Words() const {
    std::vector<Span> words;
    for (size_t at = 0; at < source_.size(); ++at) {
      if (source_.substr(at).starts_with("//"))
        at = std::min(source_.find('\n', at), source_.size());
      const size_t begin = at;
      while (at < source_.size() && (absl::ascii_isalnum(source_[at]) || source_[at] == '_')) ++at;
      if (at != begin) words.push_back({static_cast<uint32_t>(begin), static_cast<uint32_t>(at)});
    }
    return words;
  }

  std::string_view source_;
  Random& random_;
};

}  // namespace

std::string Mutate(std::string_view source, Random& random) {
  Mutator mutator(source, random);
  if (random.OneIn(4)) return mutator.ChangeWord();
  const Program program = Program::Parse(source);
  if (!program.ok()) return mutator.ChangeWord();

  std::vector<const ast::Function*> functions;
  for (const ast::Declaration* declaration : ProgramAccess::ModuleOf(program).declarations) {
    if (declaration->kind != ast::DeclarationKind::kFunction) continue;
    const auto& function = declaration->As<ast::Function>();
    if (!function.body->statements.empty()) functions.push_back(&function);
  }
  if (functions.empty()) return mutator.ChangeWord();
  Sites sites;
  sites.Add(random.Pick(functions)->body);
  return sites.expressions.empty() || random.OneIn(3) ? mutator.ChangeStatement(sites.statements)
                                                      : mutator.ChangeExpression(sites.expressions);
}

}  // namespace umber::fuzz

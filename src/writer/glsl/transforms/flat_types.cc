// SPDX-License-Identifier: Apache-2.0
//
// WebGL refuses structures that nest more than four deep. The printer declares such a type as an
// array of words, and this transform reaches the type's parts by their offsets. What is left are
// whole values, and constants.
//
//   x = scene.grid.cells[i].y;   =>   x = bitcast<f32>(scene[i * 2u + 1u]);
//   scene.grid.cells[i] = c;     =>   write_part(&scene, i * 2u, c);
//   Scene(grid, n)               =>   var whole: Scene;
//                                     write_part(&whole, 0u, grid);
//                                     whole[8u] = n;
//
// A uniform buffer that nests too deep is read as words, like one that std140 cannot describe.

#include <algorithm>

#include "src/transform/traits.h"
#include "src/writer/glsl/language.h"
#include "src/writer/glsl/transforms/transforms.h"
#include "src/writer/glsl/webgl_types.h"

namespace umber::writer::glsl {
namespace {

using transform::CountParts;
using transform::ParentOf;

class FlatUniforms final : public Transform {
 public:
  explicit FlatUniforms(Context& shared) : Transform(shared), types_(shared.arena) {
    Want({Op::kModuleVariable});
  }

  // The block stands in for a structure, and lies around any other type.
  void RewriteVariable(ast::ModuleVariable& variable) override {
    if (variable.space == ast::AddressSpace::kUniform &&
        types_.IsFlat(*variable.type, variable.type->Is(TypeKind::kStruct) ? 0 : 1)) {
      variable.representation = ast::Representation::kWords;
    }
  }

 private:
  WebGlTypes types_;
};

class FlatTypes final : public Transform {
 public:
  explicit FlatTypes(Context& shared) : Transform(shared), types_(shared.arena) {
    Want({Op::kLoad, Op::kStore, Op::kAggregateUse});
  }

  const Expression* RewriteExpression(const Expression& expression) override {
    switch (expression.op) {
      case Op::kLoad: {
        const Expression* place = expression.As<ast::Unary>().operand;
        return IsInFlat(place) ? Read(place->type, Locate(place)) : nullptr;
      }
      case Op::kIndex:
      case Op::kMember: {
        const Expression* whole = ParentOf(&expression);
        if (whole->IsPlace() || !types_.IsFlat(*whole->type)) return nullptr;
        return Read(expression.type, Step({b.Once(whole)}, &expression));
      }
      case Op::kConstruct: return Construct(expression.As<ast::Call>());
      default: return nullptr;
    }
  }

  bool RewriteStatement(const ast::Statement& statement) override {
    const auto* store = statement.If<ast::Assign>();
    if (store == nullptr || !IsInFlat(store->target)) return false;
    Write(Locate(store->target), store->value);
    return true;
  }

 private:
  // Word `known + computed` of `whole`, which is a variable or a value of a flat type.
  struct Location {
    const Expression* whole;
    uint64_t known = 0;
    const Expression* computed = nullptr;
  };

  bool IsInFlat(const Expression* place) {
    const Expression* root = place;
    for (; ParentOf(root) != nullptr; root = ParentOf(root)) context.steps.Spend(1);
    return root != place && transform::IsInvocationSpace(root->space) && types_.IsFlat(*root->type);
  }

  Location Locate(const Expression* place) {
    const Expression* parent = ParentOf(place);
    return parent != nullptr ? Step(Locate(parent), place) : Location{place};
  }

  // Where a member, element, column or component lies, given where its parent does.
  Location Step(Location parent, const Expression* step) {
    const Type& type = *ParentOf(step)->type;
    if (const auto* member = step->If<ast::Member>()) {
      return PartOf(parent, type, step->op == Op::kMember ? member->index : member->swizzle[0]);
    }
    const Expression* index = step->As<ast::Index>().index;
    if (const ast::Value* known = ValueOf(index)) {
      return PartOf(parent, type, static_cast<uint32_t>(known->lanes[0].bits));
    }
    return ElementAt(parent, type, b.Convert(TypeKind::kU32, index));
  }

  Location PartOf(Location parent, const Type& type, uint32_t part) {
    parent.known += types_.OffsetOf(type, part);
    return parent;
  }

  Location ElementAt(Location parent, const Type& type, const Expression* index) {
    const uint64_t stride = types_.CountWords(*type.element);
    if (stride != 1) index = b.Binary(Op::kMultiply, {index, b.U32(stride)});
    parent.computed = b.Once(Sum(parent.computed, index));
    return parent;
  }

  const Expression* Sum(const Expression* left, const Expression* right) {
    return left != nullptr ? b.Binary(Op::kAdd, {left, right}) : right;
  }

  const Expression* Offset(Location at) {
    if (at.computed != nullptr && at.known == 0) return at.computed;
    return Sum(at.computed, b.U32(at.known));
  }

  const Expression* ReadWord(Location at) {
    return b.Intrinsic("$0[$1]", ast::kU32Type, {at.whole, Offset(at)}, ast::kReads);
  }

  void WriteWord(Location at, const Expression* word) {
    b.Evaluate(
        b.Intrinsic("$0[$1] = $2", ast::kVoidType, {at.whole, Offset(at), word}, ast::kWrites));
  }

  void CopyWords(Location to, Location from, const Type& type) {
    b.For(b.U32(0), b.U32(types_.CountWords(type)), b.U32(1), [&](const Expression* i) {
      const Expression* word = ReadWord({from.whole, from.known, Sum(from.computed, i)});
      WriteWord({to.whole, to.known, Sum(to.computed, i)}, word);
    });
  }

  // Arrays and structures get a function each, so that the code stays in proportion to the types.
  const Expression* Read(const Type* type, Location at) {
    if (type == ast::kBoolType) return b.Convert(TypeKind::kBool, ReadWord(at));
    if (type->IsScalar()) return b.Bitcast(type, ReadWord(at));
    if (!type->IsAggregate()) return ReadParts(type, at);
    const Expression* whole = at.whole->IsPlace() ? b.Load(at.whole) : at.whole;
    return b.Call({"read_part", type}, {whole, Offset(at)},
                  [&](ast::Expressions in) { b.Return(ReadParts(type, {in[0], 0, in[1]})); });
  }

  const Expression* ReadParts(const Type* type, Location at) {
    const bool flat = types_.IsFlat(*type);
    if (!flat && !type->Is(TypeKind::kArray)) {
      const std::span parts = context.arena.NewArray<const Expression*>(CountParts(*type));
      for (uint32_t i = 0; i < parts.size(); ++i) {
        const Type* part =
            type->Is(TypeKind::kStruct) ? type->AsStruct().members[i].type : type->element;
        parts[i] = Read(part, PartOf(at, *type, i));
      }
      return b.Construct(type, ast::Expressions(parts));
    }
    const Expression* part = b.Var("part", type);
    if (flat) {
      CopyWords({part}, at, *type);
    } else {
      b.For(b.U32(0), b.U32(type->count), b.U32(1), [&](const Expression* i) {
        b.Store({b.Index({part, i}, transform::kProvenSafe),
                 Read(type->element, ElementAt(at, *type, i))});
      });
    }
    return b.Load(part);
  }

  void Write(Location at, const Expression* value) {
    const Type* type = value->type;
    if (type == ast::kBoolType) return WriteWord(at, b.Convert(TypeKind::kU32, value));
    if (type->IsScalar()) return WriteWord(at, b.Bitcast(ast::kU32Type, value));
    if (!type->IsAggregate()) return WriteParts(at, b.Once(value));
    b.Evaluate(b.Call({.name = "write_part", .result = ast::kVoidType, .effects = ast::kWrites},
                      {at.whole, Offset(at), value},
                      [&](ast::Expressions in) { WriteParts({in[0], 0, in[1]}, in[2]); }));
  }

  void WriteParts(Location at, const Expression* value) {
    const Type& type = *value->type;
    if (types_.IsFlat(type)) return CopyWords(at, {value}, type);
    if (type.Is(TypeKind::kArray)) {
      return b.For(b.U32(0), b.U32(type.count), b.U32(1), [&](const Expression* i) {
        const Expression* element = b.Index({value, i}, transform::kProvenSafe);
        Write(ElementAt(at, type, i), element);
      });
    }
    for (uint32_t i = 0; i < CountParts(type); ++i) Write(PartOf(at, type, i), b.Part(value, i));
  }

  // One that is made of constants may stand outside any function, so the printer spells it.
  const Expression* Construct(const ast::Call& call) {
    if (!types_.IsFlat(*call.type) || std::ranges::all_of(call.arguments, IsConstant))
      return nullptr;
    const Expression* whole = b.Var("whole", call.type);
    for (uint32_t i = 0; i < call.arguments.size(); ++i) {
      Write(PartOf({whole}, *call.type, i), call.arguments[i]);
    }
    return b.Load(whole);
  }

  static bool IsConstant(const Expression* value) {
    const ast::Variable* named = ast::VariableOf(value);
    return named != nullptr ? named->kind == ast::DeclarationKind::kConst
                            : value->kind == ast::ExpressionKind::kConstant;
  }

  WebGlTypes types_;
};

}  // namespace

void AddFlatUniforms(Context& context) {
  if (Language(context.options).IsWebGl()) context.arena.New<FlatUniforms>(context);
}

void AddFlatTypes(Context& context) {
  if (Language(context.options).IsWebGl()) context.arena.New<FlatTypes>(context);
}

}  // namespace umber::writer::glsl

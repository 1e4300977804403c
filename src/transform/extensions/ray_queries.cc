// SPDX-License-Identifier: Apache-2.0
//
// Keeps the state of each ray query beside it, and makes a call only in a state where the targets
// define it. In any other, the call does nothing, and its result is false or all zeros.
//
//   var q: ray_query;             var q: ray_query;  var state = kIdle;
//   rayQueryInitialize(&q, ...);  state = kIdle;
//                                 if the ray is valid {
//                                   rayQueryInitialize(q, ...);  state = kReady;
//                                 }
//   rayQueryProceed(&q)           if state is kReady or kAtCandidate {
//                                   state = select(kDone, kAtCandidate, rayQueryProceed(q));
//                                 }
//                                 ... state == kAtCandidate

#include "src/transform/order.h"
#include "src/transform/transform.h"

namespace umber::transform {
namespace {

using ast::RayDescMember;
using ast::RayField;

enum QueryState : uint8_t { kIdle, kReady, kAtCandidate, kDone };

// The values of `RayIntersection.kind`.
enum HitKind : uint8_t { kNoHit, kTriangleHit, kGeneratedHit, kBoxHit };

constexpr uint32_t kAllRayFlags = 0x3FF;
// A ray may have one flag of each: those on opacity, on the culling of triangles, and on skipping.
constexpr uint32_t kExclusiveRayFlags[] = {0xC3, 0x130, 0x300};

constexpr uint32_t kInfinityBits = 0x7F800000;

class RayQueries final : public Transform {
 public:
  explicit RayQueries(Context& shared) : Transform(shared), queries_(shared.arena) {
    WantAll(kRayQueryOps);
    Want({Op::kDeclare});
  }

  bool RewriteStatement(const ast::Statement& statement) override {
    const ast::Variable& variable = *statement.As<ast::Declare>().variable;
    if (variable.type != ast::kRayQueryType) return false;
    if (!builtin::IsNative(Op::kRayQueryProceed, context.capabilities.language) ||
        context.options.target == Target::kHlslFxc) {
      context.Refuse(variable.span, "ray queries");
    }
    constexpr const Type* kRange = ast::Shaped(TypeKind::kF32, 2);
    const Query query = {b.Var("state", ast::kU32Type, b.U32(kIdle)),
                         b.Var("range", kRange, b.Zero(kRange)), b.Redeclare(variable, nullptr)};
    queries_[variable.id] = query;
    return true;
  }

  const Expression* RewriteExpression(const Expression& expression) override {
    const auto& call = expression.As<ast::Call>();
    const Query query = queries_[RootOf(call.arguments[0]).id];
    switch (call.op) {
      case Op::kRayQueryProceed: return Proceed(query);
      case Op::kRayQueryGetCandidateIntersection: return Intersection(query, call.type, false);
      case Op::kRayQueryGetCommittedIntersection: return Intersection(query, call.type, true);
      case Op::kRayQueryInitialize:
        Initialize(query, call.arguments[1], b.Once(call.arguments[2]));
        break;
      case Op::kRayQueryGenerateIntersection: Generate(query, b.Once(call.arguments[1])); break;
      case Op::kRayQueryConfirmIntersection:
        AtCandidate(query, kTriangleHit, [&] { b.Evaluate(b.Keep(call)); });
        break;
      default:
        b.If(Is(b.Load(query.state), kAtCandidate), [&] {
          b.Evaluate(b.Keep(call));
          b.Store({query.state, b.U32(kDone)});
        });
        b.If(Is(b.Load(query.state), kReady), [&] { b.Store({query.state, b.U32(kIdle)}); });
    }
    return b.Nothing();
  }

 private:
  struct Query {
    const Expression* state;
    const Expression* range;  // The ray's least and greatest t.
    const Expression* place;
  };

  const Expression* Is(const Expression* value, uint32_t number) {
    return b.Binary(Op::kEqual, {value, b.U32(number)});
  }
  const Expression* And(Pair tests) { return b.Binary(Op::kAnd, tests); }

  // Whether no component's magnitude has more than these bits. A driver may assume that there are
  // no NaNs, so a comparison of floats would not do.
  const Expression* IsAtMost(const Expression* real, uint32_t most) {
    const Type* words = ast::WithScalar(real->type, TypeKind::kU32);
    const Expression* magnitude = And({b.Bitcast(words, real), b.Number(words, INT32_MAX)});
    return b.Builtin(Op::kAll, ast::kBoolType,
                     {b.Binary(Op::kLessEqual, {magnitude, b.Number(words, most)})});
  }

  void Initialize(const Query& query, const Expression* scene, const Expression* ray) {
    const auto part = [&](RayDescMember member) {
      return b.Member(ray, static_cast<uint32_t>(member));
    };
    const Expression* flags =
        b.Let("flags", And({part(RayDescMember::kFlags), b.U32(kAllRayFlags)}));
    const Expression* origin = part(RayDescMember::kOrigin);
    const Expression* direction = part(RayDescMember::kDirection);
    const Expression* least = part(RayDescMember::kTMin);
    const Expression* greatest = part(RayDescMember::kTMax);
    b.Store({query.range, b.Construct(query.range->type, {least, greatest})});

    const Expression* valid =
        And({IsAtMost(origin, kInfinityBits - 1), IsAtMost(direction, kInfinityBits - 1)});
    valid = And({valid, IsAtMost(b.Load(query.range), kInfinityBits)});
    valid = And({valid, b.Binary(Op::kLessEqual, {b.Zero(least->type), least})});
    valid = b.Let("valid", And({valid, b.Binary(Op::kLessEqual, {least, greatest})}));
    for (const uint32_t group : kExclusiveRayFlags) {
      const Expression* count = b.Builtin(Op::kCountOneBits, {And({flags, b.U32(group)})});
      valid = And({valid, b.Binary(Op::kLessEqual, {count, b.U32(1)})});
    }
    b.Store({query.state, b.U32(kIdle)});
    b.If(valid, [&] {
      b.Evaluate(
          b.Builtin(Op::kRayQueryInitialize, ast::kVoidType,
                    {query.place, scene, flags, And({part(RayDescMember::kCullMask), b.U32(0xFF)}),
                     origin, least, direction, greatest}));
      b.Store({query.state, b.U32(kReady)});
    });
  }

  const Expression* Proceed(const Query& query) {
    const Expression* state = b.Load(query.state);
    b.If(b.Binary(Op::kOr, {Is(state, kReady), Is(state, kAtCandidate)}), [&] {
      const Expression* found =
          b.Let("found", b.Builtin(Op::kRayQueryProceed, ast::kBoolType, {query.place}));
      b.Store({query.state, b.Builtin(Op::kSelect, {b.U32(kDone), b.U32(kAtCandidate), found})});
    });
    return b.Let("proceeds", Is(state, kAtCandidate));
  }

  const Expression* Read(const Query& query, bool committed, RayField field, const Type* type) {
    return b.Builtin(Op::kRayField, type,
                     {query.place, b.Bool(committed), b.U32(static_cast<uint32_t>(field))});
  }

  // A candidate's own number is 0 for a triangle, and 1 for a box.
  const Expression* KindOf(const Query& query, bool committed) {
    const Expression* kind = Read(query, committed, RayField::kKind, ast::kU32Type);
    return b.Let("kind", committed ? kind
                                   : b.Builtin(Op::kSelect,
                                               {b.U32(kBoxHit), b.U32(kTriangleHit), Is(kind, 0)}));
  }

  void AtCandidate(const Query& query, HitKind kind, Builder::Emitter body) {
    b.If(Is(b.Load(query.state), kAtCandidate),
         [&] { b.If(Is(KindOf(query, false), kind), body); });
  }

  // The hit must lie on the ray, and no further than the one that is committed.
  void Generate(const Query& query, const Expression* t) {
    AtCandidate(query, kBoxHit, [&] {
      const Expression* limit = b.Var("limit", t->type, b.Load(b.Part(query.range, 1)));
      b.If(b.Unary(Op::kNot, Is(KindOf(query, true), kNoHit)),
           [&] { b.Store({limit, Read(query, true, RayField::kT, t->type)}); });
      const Expression* within = And({b.Binary(Op::kLessEqual, {b.Load(b.Part(query.range, 0)), t}),
                                      b.Binary(Op::kLessEqual, {t, b.Load(limit)})});
      b.If(And({IsAtMost(t, kInfinityBits), within}), [&] {
        b.Evaluate(b.Builtin(Op::kRayQueryGenerateIntersection, ast::kVoidType, {query.place, t}));
      });
    });
  }

  const Expression* Intersection(const Query& query, const Type* type, bool committed) {
    const Expression* hit = b.Var("hit", type, b.Zero(type));
    const auto copy = [&](std::initializer_list<RayField> fields) {
      for (const RayField field : fields) {
        const Expression* member = b.Member(hit, static_cast<uint32_t>(field));
        b.Store({member, Read(query, committed, field, member->type)});
      }
    };
    const Op test = committed ? Op::kGreaterEqual : Op::kEqual;
    b.If(b.Binary(test, {b.Load(query.state), b.U32(kAtCandidate)}), [&] {
      using enum RayField;
      const Expression* kind = KindOf(query, committed);
      b.Store({b.Member(hit, 0), kind});
      b.If(b.Unary(Op::kNot, Is(kind, kNoHit)), [&] {
        copy({kInstanceCustomData, kInstanceIndex, kSbtRecordOffset, kGeometryIndex,
              kPrimitiveIndex, kObjectToWorld, kWorldToObject});
        if (committed) copy({kT});
      });
      b.If(Is(kind, kTriangleHit), [&] {
        copy({kBarycentrics, kFrontFace});
        if (!committed) copy({kT});
      });
    });
    return b.Let("intersection", b.Load(hit));
  }

  Map<uint64_t, Query> queries_;  // By the id of the variable.
};

}  // namespace

void AddRayQueries(Context& context) {
  if (context.Uses(Extension::kWgpuRayQuery)) context.arena.New<RayQueries>(context);
}

}  // namespace umber::transform

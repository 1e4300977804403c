// SPDX-License-Identifier: Apache-2.0
//
// The types of generated programs, with layouts worked out apart from the compiler's.
#ifndef UMBER_TEST_DIFFERENTIAL_TYPES_H_
#define UMBER_TEST_DIFFERENTIAL_TYPES_H_

#include <map>
#include <string>
#include <vector>

#include "fuzzers/random.h"

namespace umber::test {

struct GeneratedType {
  enum class Kind : uint8_t { kScalar, kVector, kMatrix, kArray, kStruct };

  // `with_address` leaves out the components of a vector, which have no address.
  bool Contains(const GeneratedType* part, bool with_address = false) const;
  const GeneratedType* Scalar() const { return kind == Kind::kVector ? parts[0] : this; }
  bool IsInteger() const { return Scalar()->name == "u32" || Scalar()->name == "i32"; }

  bool IsWide() const { return Scalar()->name == "u64" || Scalar()->name == "i64"; }

  Kind kind;
  std::string name;
  uint32_t size;
  uint32_t align;
  std::vector<const GeneratedType*> parts;  // Each component, column, element or member.
};

// The extensions of native engines that a program uses.
struct NativeFeatures {
  bool int64 = false;
  bool f64 = false;
  bool atomic64 = false;
  bool binding_arrays = false;
};

class GeneratedTypes {
 public:
  using Type = const GeneratedType*;

  GeneratedTypes(fuzz::Random& random, NativeFeatures native) : random_(random), native_(native) {}

  // Whether to use a 64-bit integer, or an f64, now. Without the feature they draw no random
  // number, so they do not change the program that a seed gives.
  bool ChoosesWide() { return native_.int64 && random_.OneIn(4); }
  bool ChoosesDouble() { return native_.f64 && random_.OneIn(4); }

  Type Scalar(const std::string& name);
  // A scalar if `count` is 1.
  Type Vector(Type scalar, size_t count);
  Type Array(Type element, uint32_t count);
  // An integer scalar or vector.
  Type AnyInteger();
  Type Any(int depth);
  // `type`, or what lies some steps inside it, but not inside a vector.
  Type AnyPartOf(Type type);

  // Of the structures made so far.
  const std::string& declarations() const { return declarations_; }

 private:
  Type Intern(const GeneratedType& type) {
    return &types_.try_emplace(type.name, type).first->second;
  }
  Type AnyFloats(Type scalar, size_t least_rows);
  Type AnyStruct(int depth);

  fuzz::Random& random_;
  NativeFeatures native_;
  std::map<std::string, GeneratedType> types_;
  std::string declarations_;
};

}  // namespace umber::test

#endif  // UMBER_TEST_DIFFERENTIAL_TYPES_H_

// SPDX-License-Identifier: Apache-2.0
//
// Transforms of your own: edits of a syntax tree, which give a new checked program.
//
//   const syntax::Tree tree(program);
//   Rewrite rewrite(tree);
//   for (const syntax::Node node : tree.root().descendants()) {
//     if (node.role() == syntax::Role::kIndex) rewrite.Replace(node, "min($0, 15)");
//   }
//   const Program clamped = rewrite.Apply();
//
// New code is WGSL text, in which `$0` stands for the node that is edited, and `$1` and on for the
// `nodes` that are passed with it. Such a placeholder is a copy of a tree, not text: it needs no
// parentheses, and it keeps the author's places. It may be an expression, a type or a statement.
// Where an expression or a type is wanted, a declaration stands for its name.
//
// A placeholder has the edits that lie inside its node. The edits of the node itself apply where
// the node stands, and go with it only if a replacement without `$0` drops that place.
#ifndef UMBER_REWRITE_H_
#define UMBER_REWRITE_H_

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "umber/export.h"
#include "umber/program.h"
#include "umber/syntax.h"

namespace umber {

// Collects edits, and checks nothing until `Apply`. No call throws, or changes the tree.
class UMBER_API Rewrite {
 public:
  using Node = syntax::Node;

  explicit Rewrite(const syntax::Tree& tree);
  Rewrite(Rewrite&&) noexcept;
  Rewrite& operator=(Rewrite&&) noexcept;
  ~Rewrite();

  // An expression is replaced by one expression. A statement, declaration, parameter, member or
  // attribute is replaced by any number of its own sort. A body keeps its braces.
  void Replace(Node node, std::string_view code, const std::vector<Node>& nodes = {});
  void Remove(Node node);

  // These take the same sorts but expressions. Insertions at one place keep the order of the calls.
  void InsertBefore(Node node, std::string_view code, const std::vector<Node>& nodes = {});
  void InsertAfter(Node node, std::string_view code, const std::vector<Node>& nodes = {});

  // These put statements in a compound statement, before any `continuing` or `break if`; parameters
  // in a function; members in a structure; or directives and declarations in the module.
  void Prepend(Node parent, std::string_view code, const std::vector<Node>& nodes = {});
  void Append(Node parent, std::string_view code, const std::vector<Node>& nodes = {});

  // To a declaration, a statement that has braces, or the return type of a function.
  void AddAttributes(Node node, std::string_view code, const std::vector<Node>& nodes = {});

  // A name like `hint` that is not predeclared, is nowhere in the program, and has not been given
  // out by this rewrite. It is empty if memory runs out, and `Apply` then fails.
  std::string FreeName(std::string_view hint);

  // The edited program, checked with the options and within the memory budget of the old one. The
  // code of each edit is one of its `files`. If an edit is wrong, or would change what one of the
  // author's names means, the program is not `ok` and says why. A program that was not `ok` comes
  // back as it is.
  Program Apply() const;

 private:
  struct State;
  std::unique_ptr<State> state_;  // Null if memory ran out.
};

}  // namespace umber

#endif  // UMBER_REWRITE_H_

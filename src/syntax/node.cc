// SPDX-License-Identifier: Apache-2.0
//
// The handles of nodes and tokens.
#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>

#include "src/syntax/index.h"
#include "umber/syntax.h"

namespace umber::syntax {
namespace {

std::string_view TextIn(const Index* index, Span span) {
  return index != nullptr ? index->module.sources.TextOf(span) : "";
}

std::string_view FileIn(const Index* index, Span span) {
  const SourceMap::File* file = index != nullptr ? index->module.sources.Find(span.begin) : nullptr;
  return file != nullptr ? file->name : "";
}

Range RangeIn(const Index* index, Span span) {
  return index != nullptr ? index->positions.RangeOf(span) : Range{};
}

}  // namespace

const Row& Index::RowOf(Node node) {
  static constexpr Row kBlank = {};
  return node ? node.index_->rows[node.id_] : kBlank;
}

Node Index::NodeOf(uint32_t id) const {
  Node node;
  if (id == kNoRow) return node;
  node.index_ = this;
  node.id_ = id;
  return node;
}

Nodes Index::NodesIn(uint32_t begin, uint32_t end, bool descends) const {
  Nodes nodes;
  nodes.begin_.node_ = NodeOf(begin);
  nodes.end_.node_ = NodeOf(end);
  nodes.begin_.descends_ = nodes.end_.descends_ = descends;
  return nodes;
}

Token Index::TokenOf(TokenKind kind, Span span) const {
  Token token;
  token.index_ = this;
  token.begin_ = span.begin;
  token.end_ = span.end;
  token.kind_ = kind;
  return token;
}

std::string_view Token::text() const { return TextIn(index_, {begin_, end_}); }
std::string_view Token::file() const { return FileIn(index_, {begin_, end_}); }
Range Token::range() const { return RangeIn(index_, {begin_, end_}); }

Nodes::Iterator& Nodes::Iterator::operator++() {
  node_.id_ = descends_ ? node_.id_ + 1 : Index::RowOf(node_).end;
  return *this;
}

Kind Node::kind() const { return Index::RowOf(*this).kind; }
Role Node::role() const { return Index::RowOf(*this).role; }

bool Node::is_declaration() const {
  using enum Kind;
  constexpr Kind kKinds[] = {kFunction, kParameter, kVar,    kLet,  kConst,
                             kOverride, kStruct,    kMember, kAlias};
  return std::ranges::count(kKinds, kind()) != 0;
}

bool Node::is_expression() const {
  using enum Kind;
  constexpr Kind kKinds[] = {kLiteral, kIdentifier,   kUnary,   kBinary,
                             kIndex,   kMemberAccess, kSwizzle, kCall};
  return std::ranges::count(kKinds, kind()) != 0;
}

bool Node::is_statement() const {
  switch (role()) {
    case Role::kStatement:
    case Role::kBody:
    case Role::kElse:
    case Role::kUpdate: return true;
    case Role::kInitializer: return parent().kind() == Kind::kFor;
    case Role::kPart: return parent().is_statement() && !is_expression();
    default: return false;
  }
}

Node Node::parent() const { return *this ? index_->NodeOf(Index::RowOf(*this).parent) : Node(); }

Node Node::child(Role role) const {
  for (const Node each : children()) {
    if (each.role() == role) return each;
  }
  return {};
}

Nodes Node::children() const {
  return *this ? index_->NodesIn(id_ + 1, Index::RowOf(*this).end, false) : Nodes();
}

Nodes Node::descendants() const {
  return *this ? index_->NodesIn(id_ + 1, Index::RowOf(*this).end, true) : Nodes();
}

std::string_view Node::name() const {
  const Row& row = Index::RowOf(*this);
  return row.has_operator ? "" : row.name;
}

std::string_view Node::op() const {
  const Row& row = Index::RowOf(*this);
  return row.has_operator ? row.name : "";
}

Node Node::declaration() const {
  return *this ? index_->NodeOf(Index::RowOf(*this).declaration) : Node();
}

Type Node::type() const { return *this ? index_->TypeOf(Index::RowOf(*this).type) : Type(); }

Value Node::value() const {
  const ast::Value* value = Index::RowOf(*this).value;
  return value != nullptr ? index_->ValueOf(*value) : Value();
}

bool Node::is_reference() const { return Index::RowOf(*this).is_reference; }

std::string_view Node::address_space() const {
  return ast::NameOf(ast::kAddressSpaceNames, Index::RowOf(*this).space);
}

std::string_view Node::access_mode() const {
  return ast::NameOf(ast::kAccessNames, Index::RowOf(*this).access);
}

std::string_view Node::text() const { return TextIn(index_, Index::RowOf(*this).span); }
std::string_view Node::file() const { return FileIn(index_, Index::RowOf(*this).span); }
Range Node::range() const { return RangeIn(index_, Index::RowOf(*this).span); }
Range Node::name_range() const { return RangeIn(index_, Index::RowOf(*this).name_span); }

std::span<const Token> Node::tokens() const {
  if (!*this) return {};
  const std::span<const Token> all = index_->tokens;
  if (kind() == Kind::kModule) return all;
  const Span span = Index::RowOf(*this).span;
  return {std::ranges::lower_bound(all, span.begin, {}, Index::OffsetOf),
          std::ranges::lower_bound(all, span.end, {}, Index::OffsetOf)};
}

}  // namespace umber::syntax

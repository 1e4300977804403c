// SPDX-License-Identifier: Apache-2.0

#include "umber/format.h"

#include <gtest/gtest.h>

#include <cstdlib>
#include <random>
#include <string>
#include <string_view>

namespace umber {
namespace {

// Also checks that a second run changes nothing.
std::string Tidy(std::string_view source, FormatStyle style = {}) {
  const Formatted once = FormatSource({"a.wesl", source}, style);
  EXPECT_TRUE(once.ok) << FormatDiagnostics(once.diagnostics) << source;
  EXPECT_EQ(FormatSource({"a.wesl", once.text}, style).text, once.text) << source;
  return once.text;
}

constexpr std::string_view kTidy = R"(import package::{a::b, c as d};
@if(A && !B)
import super::e::*;
enable f16, subgroups;
diagnostic(off, derivative_uniformity);

// A comment.
struct S {
    @size(16) a: array<vec2<f32>, 4>,  // One that is lined up.

    b: u32,
}

@group(0) @binding(0) var<storage, read_write> s: S;
const one   = a[i + 1] * b + c * d < e && f;
const three = 3;
const m = mat2x2(
     1.0, -2.0,
    -3.0,  4.0,
);

@compute @workgroup_size(8, 8)
fn main(@builtin(local_invocation_index) i: u32) {
    for (var k = 0; k < 4; k++) { s.b -= - -k * *p; }
    if (i > 1) {
        i--;
    } else if !a::b() {
        // Nothing.
    } else {}
    @if(A) {
        let x = f(g(
            1,
        ));
    } @else {
        let x = (
            a
            + b
        );
    }
    switch i {
        case 1, 2: { break; }
        default {}
    }
    loop {
        continuing {
            break if /* why */ true;
        }
    }
}
)";

TEST(FormatTest, LeavesTidyCodeAlone) { EXPECT_EQ(Tidy(kTidy), kTidy); }

TEST(FormatTest, MendsSpacesAndCommas) {
  EXPECT_EQ(
      Tidy("struct S{a:f32,b:f32}\n\n\n\n@vertex fn f( a:i32, )->i32{\n\nreturn-a [ 0 ].x*2;\n\n}"),
      "struct S {\n    a: f32,\n    b: f32,\n}\n\n@vertex\nfn f(a: i32) -> i32 {\n    return "
      "-a[0].x * 2;\n}\n");
  EXPECT_EQ(Tidy(""), "");
  EXPECT_EQ(Tidy("const a = 1 .x;"), "const a = 1 .x;\n");
}

TEST(FormatTest, WrapsLongLines) {
  const FormatStyle narrow = {.width = 24, .indent = 2};
  EXPECT_EQ(Tidy("const a = first(alpha, beta, gamma, delta);", narrow),
            "const a = first(\n  alpha,\n  beta,\n  gamma,\n  delta,\n);\n");
  EXPECT_EQ(Tidy("const a = alpha * beta + gamma * delta;", narrow),
            "const a = alpha * beta\n  + gamma * delta;\n");
  EXPECT_EQ(Tidy("const long_name = f(alpha, beta);", narrow),
            "const long_name =\n  f(alpha, beta);\n");
  EXPECT_EQ(Tidy("const a = array(100, 200, 300, 400, 500, 600);", narrow),
            "const a = array(\n  100, 200, 300, 400,\n  500, 600,\n);\n");
  EXPECT_EQ(Tidy("fn f() {\nif alpha_beta && gamma_delta { return; }\n}", narrow),
            "fn f() {\n  if alpha_beta\n    && gamma_delta\n  {\n    return;\n  }\n}\n");
}

TEST(FormatTest, WrapsDeclarationsAndIndices) {
  const FormatStyle narrow = {.width = 24, .indent = 2};
  EXPECT_EQ(Tidy("var<private> some_name: array<f32, 4>;", narrow),
            "var<private> some_name:\n  array<f32, 4>;\n");
  EXPECT_EQ(Tidy("const a = list[alpha_beta + gamma_delta];", narrow),
            "const a =\n  list[alpha_beta\n    + gamma_delta];\n");
}

TEST(FormatTest, BreaksALooseOperatorBesideATightOne) {
  EXPECT_EQ(Tidy("const a = b + c *\nd + e;"), "const a = b\n    + c\n        * d\n    + e;\n");
}

TEST(FormatTest, KeepsAssignmentsThatAreLinedUp) {
  EXPECT_EQ(Tidy("const a   = 1;\nconst bcd = 2;\nconst e     = 3;"),
            "const a   = 1;\nconst bcd = 2;\nconst e = 3;\n");
}

TEST(FormatTest, KeepsLineEndsAndTheMark) {
  EXPECT_EQ(Tidy("\xEF\xBB\xBF// é\r\nfn f() {\r\nreturn;}", {.tabs = true}),
            "\xEF\xBB\xBF// é\r\nfn f() {\r\n\treturn;\r\n}\r\n");
}

TEST(FormatTest, ACommentTurnsItOff) {
  EXPECT_EQ(Tidy("const a=1;\n// umber-format off\nconst  b=f(2,);\n// umber-format on\nconst c=3; "
                 "/* umber-format off */ const d=4;"),
            "const a = 1;\n// umber-format off\nconst  b=f(2,);\n// umber-format on\nconst c = 3;\n"
            "/* umber-format off */ const d=4;");
}

TEST(FormatTest, SaysWhereTheSyntaxIsWrong) {
  const Formatted formatted = FormatSource({"a.wgsl", "fn f() {\n  let = 1;\n}"});
  EXPECT_FALSE(formatted.ok);
  ASSERT_FALSE(formatted.diagnostics.empty());
  EXPECT_EQ(formatted.diagnostics[0].file, "a.wgsl");
  EXPECT_EQ(formatted.diagnostics[0].range.start.line, 2U);
  EXPECT_EQ(FormatSource({}, {.indent = 0}).diagnostics.at(0).code, "invalid-option");
}

TEST(FormatTest, IsStableWhereverBreaksAndCommentsFall) {
  std::mt19937 random(1);
  constexpr std::string_view kGaps[] = {"\n",        "\n\n",       " // c\n", "\n// c\n",
                                        " /* c */ ", "\n/* c */ ", "   "};
  for (int run = 0; run < (std::getenv("UMBER_THOROUGH") != nullptr ? 5000 : 200) && !HasFailure();
       ++run) {
    std::string source;
    bool in_comment = false;
    for (size_t i = 0; i < kTidy.size(); ++i) {
      const char c = kTidy[i];
      in_comment = c != '\n' && (in_comment || c == '/');
      const bool is_edge = std::string_view(" (),;{}[].").find(c) != std::string_view::npos &&
                           !(c == '.' && kTidy[i + 1] == '0');
      if (!in_comment && is_edge && random() % 16 == 0)
        source += kGaps[random() % std::size(kGaps)];
      source += c;
    }
    Tidy(source, {.width = static_cast<uint32_t>(10 + random() % 70)});
  }
}

}  // namespace
}  // namespace umber

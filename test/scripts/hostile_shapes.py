# SPDX-License-Identifier: Apache-2.0
"""Shaders that are built to exhaust a compiler's stack, memory or time."""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

N = 50_000
OUT = "@group(0) @binding(0) var<storage, read_write> out: array<u32>;"


def each(pattern: str, count: int) -> str:
    """Repeats `pattern` with $ counting from 0, and # one ahead of it."""
    return "".join(pattern.replace("$", str(i)).replace("#", str(i + 1)) for i in range(count))


def main(body: str = "") -> str:
    return f"{OUT} @compute @workgroup_size(1) fn main() {{ let x = out[0]; {body} }}"


def nest(opening: str, inner: str, closing: str, depth: int) -> str:
    return opening * depth + inner + closing * depth


def doubling_structs(leaf: str, steps: int) -> str:
    return f"struct S0 {{ a: {leaf} }}" + each("struct S# { a: S$, b: S$ }", steps)


def doubling_constants(steps: int) -> str:
    constants = "const c0 = array(1u, 2u);" + each("const c# = array(c$, c$);", steps)
    return constants + main(f"out[0] = c{steps}{'[x]' * (steps + 1)};")


def nested_arrays(depth: int) -> str:
    return "alias A0 = u32;" + each("alias A# = array<A$, 1>;", depth)


def nested_structs(leaf: str, depth: int) -> str:
    return f"alias D0 = {leaf};" + each("struct D# { a: D$ }", depth)


def nested_constants(name: str, leaf: str) -> str:
    """Declares `name` as `leaf` within 250 arrays."""
    return f"const {name} = {nest('array(', leaf, ')', 250)};"


def arrays_of_one_count(last_term: str) -> str:
    count = f"u32({balanced('({}&&{})', ['o'] * N)} && {last_term})"
    return (
        f"override o = true; override f = 1f; alias A = array<u32, {count}>;"
        + each("var<workgroup> w$: A;", N // 5)
        + main(each("_ = &w$;", N // 5))
    )


def specializations(steps: int, innermost: str = "") -> str:
    """Each function passes on both halves of its pointer, so the copies double at each step."""
    return (
        doubling_structs("u32", steps)
        + f"@group(0) @binding(1) var<storage> s: S{steps};"
        + f"fn f0(p: ptr<storage, S0>) {{ out[0] += p.a; {innermost} }}"
        + each("fn f#(p: ptr<storage, S#>) { f$(&p.a); f$(&p.b); }", steps)
        + main(f"f{steps}(&s);")
    )


def deepest(expression: str, block: str = "if x > 1 {") -> str:
    """`expression` under as many statements as are allowed."""
    chain = "if x == 0 {}" + " else if g() == 0 {}" * 295 + f" else {{ out[1] = {expression}; }}"
    return "fn g() -> u32 { out[2]++; return out[2]; }" + main(nest(block, chain, "}", 195))


def balanced(form: str, terms: list[str]) -> str:
    """Joins the terms in pairs by `form`, and those in pairs again, so the result is not tall."""
    half = len(terms) // 2
    if half == 0:
        return terms[0]
    return form.format(balanced(form, terms[:half]), balanced(form, terms[half:]))


def nested_loops(body: str) -> str:
    return nest("loop { if x > 1 { break; }", body, "}", 195)


def collective(body: str) -> str:
    """`body` where the uniformity analysis must visit it, as it need not in straight-line code."""
    return main(f"{body} if true {{ workgroupBarrier(); }}")


def dense_calls(count: int) -> str:
    """Each function calls all those before it."""
    return "".join(f"fn g{i}() {{ {each('g$();', i)} }}" for i in range(count))


def kernels(body: str, count: int, size: str = "1") -> str:
    return each(f"@compute @workgroup_size({size}) fn e$() {{ {body} }}", count) + main()


class Limit(NamedTuple):
    code: str
    most: int
    source: Callable[[int], str]


LIMITS = [
    Limit("source-size", 16 << 20, lambda n: main().ljust(n)),
    Limit("expression-nesting", 256, lambda n: main(f"out[0] = {nest('(', 'x', ')', n)};")),
    Limit("expression-height", 512, lambda n: main(f"out[0] = x{' / x' * (n - 1)};")),
    Limit("brace-nesting", 200, lambda n: main(nest("{", "", "}", n - 1))),
    Limit("statement-depth", 500, lambda n: main("if x == 0 {}" + " else if x > 1 {}" * (n - 2))),
    Limit("argument-limit", 32767, lambda n: main(f"out[0] = array({'x,' * n})[x];")),
    Limit("parameter-limit", 255, lambda n: f"fn f({each('p$: u32,', n)}) {{}}" + main()),
    Limit("member-limit", 16383, lambda n: f"struct S {{ {each('m$: u32,', n)} }}" + main()),
    Limit(
        "selector-limit",
        16383,
        lambda n: main(f"switch x {{ case {each('$,', n - 1)} default {{}} }}"),
    ),
    Limit("type-depth-limit", 255, lambda n: nested_arrays(n) + main(f"var a: A{n};")),
    Limit("type-size-limit", 2**30 - 1, lambda n: f"alias A = array<u32, {n}>;" + main()),
    Limit("override-limit", 65536, lambda n: each("override o$ = 1;", n) + main()),
    Limit(
        "io-limit",
        255,
        lambda n: f"struct S {{ {each('@location($) m$: f32,', n)} }} @fragment fn main(s: S) {{}}",
    ),
    Limit("specialization-limit", 13, specializations),
    Limit("specialization-limit", 3, lambda n: specializations(n, " " * (1 << 20))),
]


class Shape(NamedTuple):
    # The codes with which a target may refuse it. With none, each must compile it.
    codes: str
    source: Callable[[], str]


SIZE = "memory-budget output-size"

# What lies within the limits of the front end, and so reaches the targets.
VALID_SHAPES = {
    "nested comments": Shape("", lambda: nest("/*", "", "*/", N) + main()),
    "chain of functions": Shape(
        "", lambda: each("fn f$() { f#(); }", N) + f"fn f{N}() {{ out[0]++; }}" + main("f0();")
    ),
    "chain of pointer parameters": Shape(
        "",
        lambda: each("fn f$(p: ptr<workgroup, u32>) { f#(p); }", N)
        + f"fn f{N}(p: ptr<workgroup, u32>) {{ if true {{ workgroupBarrier(); }} }}"
        + "var<workgroup> w: u32;"
        + main("f0(&w);"),
    ),
    "chain of constants": Shape(
        "", lambda: each("const c$ = c# + 1;", N) + f"const c{N} = 1;" + main("out[0] = c0;")
    ),
    "chain of overrides": Shape(
        "", lambda: each("override o$ = o# + 1;", N) + f"override o{N} = 1u;" + main("out[0] = o0;")
    ),
    "chain of aliases": Shape(
        "", lambda: each("alias A$ = A#;", N) + f"alias A{N} = u32;" + main("out[0] = A0(x);")
    ),
    "chain of pointers": Shape(
        "", lambda: main("let p0 = &out[x];" + each("let p# = p$; *p# = 1;", N))
    ),
    "many variables": Shape(
        "unsupported",
        lambda: each("var<private> p$: u32; var<workgroup> w$: u32;", N // 2)
        + main(each("w$ = p$;", N // 2)),
    ),
    "many variables down a chain": Shape(
        "reflection-limit unsupported",
        lambda: each("var<private> p$: u32; fn f$() { p$++; f#(); }", N)
        + f"fn f{N}() {{}}"
        + main("f0();"),
    ),
    "many resources": Shape(
        "unsupported immediate-size",
        lambda: each("@group(1) @binding($) var<storage> b$: array<u32>;", N // 2)
        + main(each("out[0] += b$[x];", N // 2)),
    ),
    "many entry points": Shape(
        "reflection-limit",
        lambda: each("fn f$() { f#(); } @fragment fn e$() { f$(); }", N)
        + f"fn f{N}() {{}}"
        + main(),
    ),
    "many loops": Shape("", lambda: main("var i = x;" + "while i > 1 { i /= x; }" * (N // 2))),
    "constants that double": Shape(SIZE, lambda: doubling_constants(27)),
    "buffer types that double": Shape(
        SIZE + " unsupported",
        lambda: doubling_structs("vec3u", 27)
        + "@group(0) @binding(1) var<storage, read_write> s: S27;"
        + main("s.a = s.b;"),
    ),
    "workgroup types that double": Shape(
        SIZE + " unsupported",
        lambda: doubling_structs("atomic<u32>", 28) + "var<workgroup> w: S28;" + main("_ = &w;"),
    ),
    "private types that double": Shape(
        "",
        lambda: doubling_structs("u32", 28) + "var<private> p: S28;" + main("var v: S28; p = v;"),
    ),
    "calls that double": Shape(
        "",
        lambda: "fn f0() { out[0]++; }" + each("fn f#() { f$(); f$(); }", 60) + main("f60();"),
    ),
    "specializations that double": Shape("specialization-limit", lambda: specializations(28)),
    "large specializations": Shape(
        "specialization-limit", lambda: specializations(13, "_ = 1;" * N)
    ),
    "huge zero value": Shape(
        "", lambda: main("out[0] = array<array<u32, 30000>, 30000>()[x][x];")
    ),
    "huge workgroup array": Shape(
        "unsupported",
        lambda: "var<workgroup> w: array<u32, 1000000000>;" + main("out[0] = w[x];"),
    ),
    "long name": Shape(
        "",
        lambda: f"struct {'S' * 10**6} {{ a: u32 }} alias A = {'S' * 10**6};"
        + main("{ var a: A; }" * N),
    ),
    # These nest deeper than FXC allows, and the last of them also deeper than Metal does.
    "deepest type": Shape(
        "unsupported",
        lambda: nested_arrays(254)
        + "var<workgroup> w: A254; @group(0) @binding(1) var<storage, read_write> s: A254;"
        + main(f"var v = s; s = w; w = v; out[0] = v{'[x]' * 254};"),
    ),
    "deepest calls": Shape(
        "unsupported", lambda: deepest(nest("firstLeadingBit(", "x" + " / x" * 250, ")", 250))
    ),
    "deepest indices": Shape(
        "unsupported",
        lambda: deepest(nest("out[", "x", " % x]", 250), "loop { if x > 2 { break; }")
    ),
    "deepest signed sum": Shape(
        "unsupported", lambda: deepest(f"u32(i32(x){' * i32(x) % i32(x)' * 250})")
    ),
    "deepest short circuits": Shape(
        "unsupported", lambda: deepest(f"u32({nest('g() > 0 && (', 'x > 0', ')', 250)})")
    ),
    "many tall expressions": Shape("", lambda: main(f"out[0] = x{'/x' * 500};" * 1000)),
    "wide loop header": Shape(
        "",
        lambda: main(
            f"for (var i = 0u; {balanced('({} && {})', ['i < x'] * 16384)};"
            f" i += {balanced('min({}, {})', ['x'] * 16384)}) {{}}"
        ),
    ),
    "names of one polynomial hash": Shape(
        "",
        lambda: main("".join(f"var {''.join(n)} = 1;" for n in product(("aó", "bA0"), repeat=15))),
    ),
    "many uses of the last resource": Shape(
        "unsupported immediate-size",
        lambda: each("@group(1) @binding($) var<storage> b$: array<u32>;", N // 3)
        + main(each("_ = b$[x];", N // 3) + f"_ = b{N // 3 - 1}[x];" * 4 * N),
    ),
    "many uses of a deep pointer": Shape(
        "analysis-limit",
        lambda: nested_structs("u32", 250)
        + "@group(0) @binding(1) var<storage> s: D250;"
        + f"fn f({each('p$: ptr<storage, u32>,', 100)}) {{}}"
        + main(f"let p = &s{'.a' * 250};" + f"f({'p,' * 100});" * 1500),
    ),
    "buffer types that double, deep down": Shape(
        SIZE + " analysis-limit unsupported",
        lambda: doubling_structs("u32", 27)
        + nested_structs("S27", 220)
        + "@group(0) @binding(1) var<storage> s: D220;"
        + main("_ = s;"),
    ),
    "arrays that share a long count": Shape("unsupported", lambda: arrays_of_one_count("o")),
    "copies of a long name": Shape(
        "",
        lambda: specializations(13)
        .replace("fn f0(", f"fn f0({'n' * 10**6}: u32, ")
        .replace(" f0(&", " f0(1, &"),
    ),
    "kernels that share a function": Shape(
        "output-size", lambda: f"fn f() {{ {'out[0]++;' * N} }}" + kernels("f();", 2000)
    ),
    "kernels that share a long name": Shape(
        "reflection-limit",
        lambda: f"@group(1) @binding(0) var<storage> {'v' * 10**6}: u32;"
        + f"fn f() {{ _ = {'v' * 10**6}; }}"
        + kernels("f();", 5000),
    ),
    "kernels that share a dense graph": Shape(
        "reflection-limit", lambda: "override o = 1;" + dense_calls(600) + kernels("g599();", 5000)
    ),
}

# What is aimed at one format and its flags, with the code that refuses it, if any.
OPTION_SHAPES = {
    "arrays that share a specialized count": (
        "spirv --spec-constants",
        Shape("", lambda: arrays_of_one_count("o")),
    ),
    "arrays that share a count of floats": (
        "spirv --spec-constants",
        Shape("not-specializable", lambda: arrays_of_one_count("f > 0")),
    ),
    "many members": (
        "reflection",
        Shape(
            "reflection-limit",
            lambda: each(f"struct S$ {{ {each('m$:u32,', 1000)} }}", 530) + main(),
        ),
    ),
    "many variables by many ways": (
        "reflection",
        Shape(
            "reflection-limit",
            lambda: each("var<private> v$: u32;", 3000)
            + f"fn every() {{ {each('_ = v$;', 3000)} }}"
            + each("fn f$() { every(); }", 300)
            + each(f"fn g$() {{ {each('f$();', 300)} }}", 40)
            + main(),
        ),
    ),
}

# What is cheap for one kernel and costly for all, with the code that host code ends with.
KERNEL_SHAPES = {
    "kernels that share source with no code": Shape(
        "analysis-limit",
        lambda: f"override w = 1; fn f() {{ {'{ const c = 1; }' * N} }}"
        + kernels("f();", 5000, "w"),
    ),
    "kernels that share a sum of overrides": Shape(
        "analysis-limit",
        lambda: f"override o = 0; override w = 1 + {balanced('({}+{})', ['o'] * 4 * N)};"
        + kernels("", 5000, "w"),
    ),
    "kernels that share specializations": Shape(
        "analysis-limit",
        lambda: "override w = 1;" + specializations(3, " " * 10**6)
        + each("@compute @workgroup_size(w) fn e$() { f3(&s); }", 2000),
    ),
}

# What makes each of many entry points fail or fill the output, and so stops the command early.
FAILING_KERNEL_SHAPES = {
    "kernels that pass the budget": Shape(
        "memory-budget",
        lambda: doubling_structs("vec3u", 27)
        + "override w = 1; @group(0) @binding(1) var<storage, read_write> s: S27;"
        + kernels("s.a = s.b;", 2000, "w"),
    ),
    "kernels that fail far into the source": Shape(
        "override-size", lambda: " " * (8 << 20) + "override w = 0u;" + kernels("", N, "w")
    ),
    "kernels that fill the output": Shape(
        "output-size",
        lambda: f"override w = 1; struct {'S' * 60000} {{ a: u32 }} alias A = {'S' * 60000};"
        + kernels("var a: A;", N // 2, "w"),
    ),
}

# What is aimed at the front end alone, with the code that refuses it, if any.
FRONT_END_SHAPES = {
    "one constant as two types": Shape(
        "",
        lambda: f"const a = array({'1,' * 30000});"
        + main("{ let i: array<i32, 30000> = a; let u: array<u32, 30000> = a; }" * 400),
    ),
    "uses of a deep abstract array": Shape(
        "",
        lambda: "const c0 = 1;"
        + each("const c# = array(c$);", 250)
        + main("{let a=c250;}" * 10**6),
    ),
    "conversions of a deep abstract array": Shape(
        "",
        lambda: nested_constants("i", "1")
        + nested_constants("f", "1.0")
        + main(f"_ = array(f{',i' * 30000});" * 20),
    ),
    "returns of a deep abstract array": Shape(
        "type-mismatch", lambda: nested_constants("c", "1") + main("return c;" * 4 * N)
    ),
    "an array that fails to convert at its end": Shape(
        "unrepresentable-value",
        lambda: f"const c = array({'1,' * 30000} 1e300);" + main("{ let a = c; }" * N),
    ),
    "products of constant matrices": Shape(
        "analysis-limit",
        lambda: "const m = mat4x4f(); const v = vec4f();" + main(f"_ = v{'*m' * 500};" * 530),
    ),
    "remainders of far-apart floats": Shape(
        "",
        lambda: "const a = vec4(1e308); const b = vec4(3e-308);" + main("_ = a % b;" * 4 * N),
    ),
    "a large body in nested continuing blocks": Shape(
        "",
        lambda: main(
            nest(
                "loop { if x > 1 { continue; } continuing {",
                f"_=x{'+x' * 99};" * 5000,
                "break if x > 2; } }",
                97,
            )
        ),
    ),
    "calls with many pointers": Shape(
        "analysis-limit",
        lambda: f"fn f({each('p$: ptr<function, u32>,', 255)}) {{ {each('_ = *p$;', 255)} }}"
        + main("var v = 1u; let p = &v;" + f"f({'p,' * 255});" * 4200),
    ),
    "wrong stages beside a dense graph": Shape(
        "wrong-stage",
        lambda: dense_calls(800) + "fn f() { g799(); discard; }" + kernels("f();", 100),
    ),
    "uses of an alias of many overrides": Shape(
        "invalid-component-type",
        lambda: each("override o$ = 1;", 30000)
        + f"alias A = array<u32, {balanced('({}+{})', each('o$ ', 30000).split())}>;"
        + each("struct S$ { a: A }", 2 * N),
    ),
    "a large body in nested loops": Shape(
        "",
        lambda: collective(nested_loops(f"_=x{'+x' * 99};" * 20000)),
    ),
    "many variables in nested loops": Shape(
        "memory-budget",
        lambda: collective(each("var v$ = 0u;", N) + nested_loops(each("v$ = x;", N))),
    ),
    "many variables down a branch": Shape(
        "analysis-limit",
        lambda: collective(
            each("var v$=0u;", 8 * N) + "if x > 1 {} else " * 490 + f"{{ {each('v$=x;', 8 * N)} }}"
        ),
    ),
    "many pointers and a dense graph": Shape(
        "analysis-limit",
        lambda: "fn f(p: ptr<private, u32>) { *p = 1; }"
        + each("var<private> v$ = 0u;", 3 * N)
        + dense_calls(1400)
        + main(each("f(&v$);", 3 * N)),
    ),
    "parentheses": Shape("expression-nesting", lambda: main(f"_ = {nest('(', 'x', ')', N)};")),
    "templates": Shape("expression-nesting", lambda: f"alias A = {nest('array<', 'u32', '>', N)};"),
    "unary operators": Shape("expression-nesting", lambda: main(f"_ = {'~' * N}x;")),
    "indirections": Shape("expression-nesting", lambda: main(f"{'*&' * N}out[0] = 1;")),
    "blocks": Shape("brace-nesting", lambda: main(nest("{", "", "}", N))),
    "sum": Shape("expression-height", lambda: main(f"_ = x{' + x' * N};")),
    "swizzles": Shape("expression-height", lambda: main(f"_ = vec2(x){'.yx' * N};")),
    "else if": Shape("statement-depth", lambda: main("if x == 0 {}" + " else if x == 1 {}" * N)),
    "chain of structs": Shape(
        "type-depth-limit", lambda: each("struct S$ { a: S# }", N) + f"alias S{N} = u32;"
    ),
    "types that double": Shape("type-size-limit", lambda: doubling_structs("u32", 100)),
    "misspellings": Shape("diagnostic-limit", lambda: each("const long_name_$ = lang_nome_$;", N)),
    "misspellings among many names": Shape(
        "unknown-name", lambda: each("const a$ = 1;", 12 * N) + main(each("_ = b$;", 100))
    ),
    "misspellings among long names": Shape(
        "unknown-name",
        lambda: each(f"const {'a' * 44}$ = 1;", 2000) + main(each(f"_ = {'a' * 42}bbbb$;", 100)),
    ),
    "unknown attributes": Shape("diagnostic-limit", lambda: "@aaaaaaaaaaa" * 10 * N + main()),
    "overflows": Shape("diagnostic-limit", lambda: "const c = 1e300;" + main("_ = c * c;" * 10**6)),
    "errors about a long name": Shape(
        "type-mismatch",
        lambda: f"struct {'S' * 10**6} {{ a: u32 }} var<private> s: {'S' * 10**6};"
        + main("s = 1;" * N),
    ),
    "notes about a long name": Shape(
        "recursion",
        lambda: f"fn {'f' * (4 << 20)}() {{ g(); }} fn h() {{ {'f' * (4 << 20)}(); }}"
        + f"fn g() {{ {each('k$();', 100)} }}"
        + each("fn k$() { h(); }", 100),
    ),
    "errors about a deep type": Shape(
        "type-mismatch",
        lambda: f"struct {'S' * 10**6} {{ a: u32 }}"
        + nested_arrays(250).replace("u32", "S" * 10**6)
        + main("var a: A250;" + "a = 1;" * N),
    ),
}

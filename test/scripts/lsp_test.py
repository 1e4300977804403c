# SPDX-License-Identifier: Apache-2.0
"""umber-lsp over its protocol. The answers themselves are tested in test/unit/query."""

import gzip
import json
import os
import re
import subprocess
from typing import Any

from lsp_client import Client, apply_edits, position
from support import BUILD, CORPORA, ROOT, UMBER, FolderTest

PROJECTS = CORPORA / "wesl/projects.jsonl.gz"
ALL = {"start": {"line": 0, "character": 0}, "end": {"line": 9999, "character": 0}}
MAIN = """import package::tone::curve;
@fragment fn main(@location(0) color: vec4f) -> @location(0) vec4f {
    let toned = curve(color.rgb, 2);
    @if(DIM) return vec4f(toned, 0);
    @else return vec4f(toned, 1);
}
@compute @workgroup_size(1) fn other() {}
"""
TONE = "fn curve(color: vec3f, gain: f32) -> vec3f { return color * gain; }\n"


class LspTest(FolderTest):
    def setUp(self) -> None:
        super().setUp()
        self.client = self.enterContext(Client(BUILD / "umber-lsp"))

    def open(self, name: str, text: str) -> str:
        uri = self.write(name, text).as_uri()
        self.client.open(uri, text)
        return uri

    def open_project(self) -> str:
        self.client.start(self.folder)
        self.tone = self.write("a b#é/tone.wesl", TONE).as_uri()
        return self.open("a b#é/main.wesl", MAIN)

    def codes(self, uri: str) -> list[str]:
        return [diagnostic["code"] for diagnostic in self.client.diagnostics(uri)]

    def test_diagnostics_follow_edits_and_have_fixes(self) -> None:
        self.client.start(self.folder)
        text = "fn f() {\r\n  let a = 1;\r\n  a = 2;\r\n}"
        uri = self.open("a.wgsl", text)
        [error] = self.client.diagnostics(uri)
        self.assertEqual((error["severity"], error["range"]["start"]), (1, position(text, "a = 2")))
        self.assertIn("'var'", error["relatedInformation"][0]["message"])
        [action] = self.client.about(uri, "codeAction", range=error["range"])
        self.assertTrue(action["isPreferred"])
        [edit] = action["edit"]["changes"][uri]
        self.client.change(uri, range=edit["range"], text=edit["newText"])
        self.assertEqual(self.codes(uri), [])
        self.client.change(uri, text="fn f() { let a = 1; }")
        self.assertEqual(self.codes(uri), ["unused-declaration"])
        self.client.notify("workspace/didChangeConfiguration", settings={"umber": {"lints": []}})
        self.assertEqual(self.codes(uri), [])

    def test_an_edit_reaches_the_files_that_import_it(self) -> None:
        uri = self.open_project()
        self.client.open(self.tone, TONE)
        self.client.change(self.tone, text=TONE.replace("gain;", "missing;"))
        error = self.client.diagnostics(uri)[0]
        self.assertEqual(error["relatedInformation"][0]["location"]["uri"], self.tone)
        self.client.notify("textDocument/didClose", textDocument={"uri": self.tone})
        self.assertEqual([self.codes(uri), self.codes(self.tone)], [["inactive-code"], []])

    def test_each_request_about_a_place(self) -> None:
        uri = self.open_project()

        def at(word: str, method: str, **params: Any) -> Any:
            return self.client.about(uri, method, position=position(MAIN, word), **params)

        self.assertIn("let toned: vec3<f32>", at("toned", "hover")["contents"]["value"])
        self.assertIn("rgba", [item["label"] for item in at("rgb,", "completion")])
        signature = at("2)", "signatureHelp")
        [shown] = signature["signatures"]
        start, end = shown["parameters"][signature["activeParameter"]]["label"]
        self.assertEqual(shown["label"][start:end], "gain: f32")
        [found] = at("curve(", "definition")
        self.assertEqual((found["uri"], found["range"]["start"]),
                         (self.tone, position(TONE, "curve")))
        self.assertEqual(len(at("curve(", "references", context={"includeDeclaration": False})), 2)
        changes = at("curve(", "rename", newName="bend")["changes"]
        self.assertEqual([apply_edits(MAIN, changes[uri]), apply_edits(TONE, changes[self.tone])],
                         [MAIN.replace("curve", "bend"), TONE.replace("curve", "bend")])

    def test_each_request_about_a_file(self) -> None:
        uri = self.open_project()
        outline = self.client.about(uri, "documentSymbol")
        self.assertEqual([symbol["name"] for symbol in outline], ["main", "other"])
        [symbol] = self.client.ask("workspace/symbol", query="CRV")["result"]
        self.assertEqual(symbol["location"]["uri"], self.tone)
        [hint] = self.client.about(uri, "inlayHint", range=ALL)
        self.assertEqual((hint["label"], hint["position"]), (": vec3<f32>", position(MAIN, " = ")))
        self.client.change(uri, text="fn f(){\nreturn;}")
        edits = self.client.about(uri, "formatting", options={"tabSize": 2, "insertSpaces": True})
        self.assertEqual(apply_edits("fn f(){\nreturn;}", edits), "fn f() {\n  return;\n}\n")

    def test_workspace_symbols_need_no_open_document(self) -> None:
        tone = self.write("shaders/tone.wesl", TONE).as_uri()
        self.client.start(self.folder)
        [symbol] = self.client.ask("workspace/symbol", query="")["result"]
        self.assertEqual(symbol["location"]["uri"], tone)

    def test_semantic_tokens(self) -> None:
        legend = self.client.start(self.folder)["semanticTokensProvider"]["legend"]["tokenTypes"]
        uri = self.open("a.wgsl", "fn f(𐐀: u32) {\n  _ = 𐐀;\n}")
        data = self.client.about(uri, "semanticTokens/full")["data"]
        self.assertEqual([(*data[i:i + 3], legend[data[i + 3]]) for i in range(0, len(data), 5)],
                         [(0, 3, 1, "function"), (0, 2, 2, "parameter"), (0, 4, 3, "type"),
                          (1, 6, 2, "parameter")])

    def test_it_shows_the_code_of_the_entry_point_at_the_cursor(self) -> None:
        uri = self.open_project()

        def show(format: str) -> Any:
            place = {"textDocument": {"uri": uri}, "position": position(MAIN, "toned")}
            return self.client.ask("workspace/executeCommand", command="umber.generate",
                                   arguments=[{**place, "format": format}])

        for format, word in [("wgsl", "fn curve"), ("msl", "fragment "), ("hlsl", "SV_Target"),
                             ("glsl", "#version"), ("spirv", "OpEntryPoint Fragment")]:
            self.assertIn(word, show(format)["result"])
            self.assertNotIn("other", show(format)["result"])
        self.assertIn("not a target", show("none")["error"]["message"])

    def test_features_and_packages_come_from_the_manifest_and_the_settings(self) -> None:
        self.write("app/wesl.toml", '[dependencies]\nnear = { path = "../near" }\n'
                                    '[umber-lsp]\nfeatures = ["A", "B"]\n')
        self.write("near/package.wesl", "const a = 1;")
        self.write("far/package.wesl", "const b = 2;")
        self.client.start(self.folder, features={"B": False, "C": True}, packages={"far": "far"},
                          constants={"N": 3}, lints=["nonsense"])
        uri = self.open("app/shaders/main.wesl", "const_assert near::a + far::b == constants::N;\n"
                        "@if(A) const a = 1;\n@if(B) const b = 1;\n@if(C) const c = 1;")
        [dimmed] = self.client.diagnostics(uri)
        self.assertEqual((dimmed["tags"], dimmed["range"]["start"]["line"]), ([1], 2))
        self.assertIn("no lint 'nonsense'", self.client.shown[0])

    def test_the_dialect_is_a_setting(self) -> None:
        self.client.start(self.folder)
        uris = [self.open(name, "alias A = u64;") for name in ["a.wgsl", "b.wesl"]]
        self.assertEqual([self.codes(uri) for uri in uris], [["extension-not-enabled"]] * 2)
        self.client.notify("workspace/didChangeConfiguration", settings={"dialect": "wgpu"})
        self.assertEqual([self.codes(uri) for uri in uris], [[], []])

    def test_positions_in_both_encodings(self) -> None:
        text = "\ufeff/* é𐐀 */ const a = 1;\r\n/* 漢𐐀 */ const b = a + wrong;"
        for offered, codec in [((), "utf-16-le"), (("utf-8",), "utf-8")]:
            with Client(BUILD / "umber-lsp") as client:
                client.start(self.folder, offered)
                client.open("untitled:1", text)
                [error] = client.diagnostics("untitled:1")
                self.assertEqual(error["range"]["start"], position(text, "wrong", codec))
                [found] = client.about("untitled:1", "definition",
                                       position=position(text, "a +", codec))
                self.assertEqual(found["range"]["start"], position(text, "a =", codec))
                client.change("untitled:1", range=error["range"], text="a")
                self.assertEqual(client.diagnostics("untitled:1"), [])

    def test_a_malformed_message_gets_an_error(self) -> None:
        client = self.client
        self.assertEqual(client.ask("shutdown")["error"]["code"], -32002)
        uri = self.open_project()
        for body, code in [(b"{", -32700), (b'"\xff"', -32700), (b"", -32700), (b"[]", -32600),
                           (b'{"id": 1}', -32600), (b'{"id": 1, "method": "x"}', -32601),
                           (b'{"id": 1, "method": "textDocument/hover", "params": 3}', -32602)]:
            client.send(body)
            self.assertEqual(client.response()["error"]["code"], code, body)
        client.write(b"Content-Type: text\r\n\r\n")
        self.assertEqual(client.response()["error"]["code"], -32700)
        client.change(uri, range="wrong", text="")
        self.assertIsNone(client.about(uri, "hover", position={"line": 99, "character": 99}))
        self.assertEqual(len(client.shown), 1)
        self.assertIsNone(client.ask("shutdown")["result"])
        client.notify("exit")
        self.assertEqual(client.server.wait(), 0)

    def test_each_request_is_answered_on_prefixes(self) -> None:
        uri = self.open_project()
        texts = [MAIN]
        if "UMBER_THOROUGH" in os.environ:
            texts += [path.read_text() for path in ROOT.glob("samples/shaders/*.wgsl")]
        methods = """codeAction completion definition documentSymbol formatting hover inlayHint
            references semanticTokens/full signatureHelp""".split()
        for text in texts:
            for token in re.finditer(r"//.*|\w+|\S", text):
                self.client.change(uri, text=text[:token.end()])
                params = {"textDocument": {"uri": uri}, "position": ALL["end"], "range": ALL}
                for method in methods:
                    self.assertIn("result", self.client.ask(f"textDocument/{method}", **params))
                answer = self.client.ask("textDocument/rename", newName="renamed", **params)
                self.assertTrue("result" in answer or answer["error"]["code"] == -32803)
        self.assertEqual(self.client.shown, [])

    def test_renames_in_bevy_change_only_names(self) -> None:
        if not PROJECTS.exists():
            self.skipTest("../shared is absent")
        with gzip.open(PROJECTS) as lines:
            links = [link for link in map(json.loads, lines) if link["id"].startswith("bevy:")]
        files = {self.write(path, text).as_uri(): path for path, text in links[0]["files"].items()}
        packages = {path.split("/")[0]: path.split("/")[0] for path in files.values()}
        if "UMBER_THOROUGH" not in os.environ:
            links = [link for link in links if link["root"].endswith("render/pbr.wesl")]

        def generate(link: Any) -> list[str]:
            flags = [f"--package={name}={name}" for name in packages]
            flags += [f"-D{feature}" for feature in link["features"]]
            result = subprocess.run([UMBER, link["root"], "-f", "wgsl", *flags], cwd=self.folder,
                                    capture_output=True, text=True)
            self.assertEqual(result.returncode, 0, result.stderr)
            return re.findall(r"\w+|\S", result.stdout)

        before = [generate(link) for link in links]
        self.client.start(self.folder, packages=packages)
        old_names = {}
        for path, name, follower in [("bevy_render/view.wesl", "View", " {"),
                                     ("bevy_render/view.wesl", "clip_from_world", ":"),
                                     ("bevy_render/maths.wesl", "PI", ":"),
                                     ("bevy_pbr/render/forward_io.wesl", "world_position", ":"),
                                     ("bevy_pbr/render/pbr_types.wesl", "base_color", ":"),
                                     ("bevy_pbr/render/mesh_view_bindings.wesl", "view", ": "),
                                     ("bevy_pbr/render/pbr_functions.wesl", "alpha_discard", "(")]:
            text = self.read(path).decode()
            uri = self.open(path, text)
            found = re.search(rf"(?m)^[^/\n]*?\b({name}{re.escape(follower)})", text)
            assert found
            place = position(text[:found.start(1)] + "\0", "\0")
            old_names[f"{name}_renamed"] = name
            edit = self.client.about(uri, "rename", position=place, newName=f"{name}_renamed")
            for changed, edits in edit["changes"].items():
                self.write(files[changed], apply_edits(self.read(files[changed]).decode(), edits))
            self.client.notify("textDocument/didClose", textDocument={"uri": uri})

        seen = set()
        for link, old in zip(links, before):
            new = generate(link)
            self.assertEqual(len(new), len(old), link["id"])
            for old_word, new_word in set(zip(old, new)):
                seen.add(new_word)
                # The linker tells two items of one name apart by a prefix or a number.
                pair = f"{old_word} {old_names.get(new_word, new_word)}"
                if old_word != new_word:
                    self.assertRegex(pair, rf"^(\w+_)?({'|'.join(old_names.values())})_?\d* \2$")
        self.assertEqual(set(old_names) - seen, set())

// SPDX-License-Identifier: Apache-2.0
//
// Starts umber-lsp, and shows the code that it generates.
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

// The language that colours each target's code.
const languages: Record<string, string> = {
  wgsl: "wgsl",
  spirv: "plaintext",
  msl: "cpp",
  hlsl: "hlsl",
  glsl: "c",
};

let running: LanguageClient | undefined;

async function showCode(client: LanguageClient, format: string | undefined): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  if (editor === undefined || format === undefined) return;
  const place = client.code2ProtocolConverter.asTextDocumentPositionParams(
    editor.document,
    editor.selection.active,
  );
  const content = await vscode.commands.executeCommand<string>("umber.generate", {
    ...place,
    format,
  });
  if (!content) return;
  const document = await vscode.workspace.openTextDocument({
    content,
    language: languages[format],
  });
  await vscode.window.showTextDocument(document, vscode.ViewColumn.Beside);
}

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const settings = vscode.workspace.getConfiguration("umber");
  const watcher = vscode.workspace.createFileSystemWatcher("**/{*.wgsl,*.wesl,wesl.toml}");
  const client = new LanguageClient(
    "umber",
    "Umber",
    { command: settings.get("path", "umber-lsp") },
    {
      documentSelector: [{ language: "wgsl" }, { language: "wesl" }],
      initializationOptions: settings,
      synchronize: { configurationSection: "umber", fileEvents: watcher },
    },
  );
  context.subscriptions.push(
    watcher,
    vscode.commands.registerCommand("umber.showLinked", () => showCode(client, "wgsl")),
    vscode.commands.registerCommand("umber.showCode", async () =>
      showCode(client, await vscode.window.showQuickPick(Object.keys(languages))),
    ),
  );
  running = client;
  await client.start();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}

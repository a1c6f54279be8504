const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const server = { command: workspace.getConfiguration("mapc").get("path"), args: ["lsp"] };
  client = new LanguageClient("mapc", "mapc", server, { documentSelector: [{ language: "mapc" }] });
  return client.start();
};

exports.deactivate = () => client?.stop();

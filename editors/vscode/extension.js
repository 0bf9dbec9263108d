// A manifest alone can only name a program inside the extension's own folder.
const vscode = require("vscode");

exports.activate = (context) => {
  const createDebugAdapterDescriptor = (session) => {
    const program = vscode.workspace.getConfiguration("zx48").get("path");
    return new vscode.DebugAdapterExecutable(program, ["dap"], { cwd: session.workspaceFolder?.uri.fsPath });
  };
  // F5 with no launch.json runs the file that is open.
  const resolveDebugConfiguration = (_folder, given) =>
    given.type ? given : { ...given, type: "zx48", request: "launch", name: "Run this listing", program: "${file}" };
  context.subscriptions.push(
    vscode.debug.registerDebugAdapterDescriptorFactory("zx48", { createDebugAdapterDescriptor }),
    vscode.debug.registerDebugConfigurationProvider("zx48", { resolveDebugConfiguration }),
  );
};

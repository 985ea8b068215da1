// Runs one `mote lsp` for the window, and explains why if it cannot.
'use strict';
const { execFile } = require('child_process');
const os = require('os');
const path = require('path');
const vscode = require('vscode');
const { LanguageClient } = require('vscode-languageclient/node');

// A promise of the client, or of null if mote cannot be run. It is null before the first start.
let started = null;

function programPath() {
  const setting = vscode.workspace.getConfiguration('mote').get('path') || 'mote';
  const written = setting.replace(/^~(?=\/)/, () => os.homedir());
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? os.homedir();
  return path.basename(written) === written ? written : path.resolve(folder, written);
}

// What is wrong with the program, or null.
function findFault(program) {
  return new Promise(resolve => execFile(program, ['lsp', '--help'], error => {
    if (!error) resolve(null);
    else if (error.code === 'ENOENT') resolve('was not found');
    else if (typeof error.code === 'string') resolve(`cannot be run (${error.code})`);
    else resolve('has no language server, so it may be too old');
  }));
}

async function explain(program, fault) {
  const choice = await vscode.window.showErrorMessage(
    `The program "${program}" ${fault}. Errors, completion and the preview need mote: install ` +
    'it with "sudo make install", or give its path in the setting mote.path.', 'Open Setting');
  if (choice) vscode.commands.executeCommand('workbench.action.openSettings', 'mote.path');
}

async function launch() {
  const program = programPath();
  const fault = await findFault(program);
  if (fault) {
    explain(program, fault);
    return null;
  }
  const documentSelector = ['file', 'untitled'].map(scheme => ({ scheme, language: 'mote' }));
  const client =
    new LanguageClient('mote', 'mote', { command: program, args: ['lsp'] }, { documentSelector });
  // The client shows its own failures.
  return client.start().then(() => client, () => null);
}

// Starts the server unless that has been tried. An untrusted workspace gets none.
function start() {
  if (!started && vscode.workspace.isTrusted) started = launch();
  return started;
}

// The client, if its server is running.
async function running() {
  const client = await started;
  return client?.isRunning() ? client : null;
}

async function stop() {
  const stopping = started;
  started = null;
  await (await stopping)?.dispose().catch(() => {});
}

async function restart() {
  await stop();
  return start();
}

module.exports = { start, running, stop, restart };

// Joins the editor's events and commands to the language server.
'use strict';
const vscode = require('vscode');
const { claimEffects } = require('./claim');
const server = require('./server');

const isEffect = document => document.languageId === 'mote';

// Other .ini files activate the extension too, and must neither start mote nor miss it.
function startIfNeeded() {
  if (vscode.workspace.textDocuments.some(isEffect)) server.start();
}

// The player outlines the emitter that the cursor is in.
async function sendCursor(editor) {
  const client = editor && isEffect(editor.document) && await server.running();
  if (!client) return;
  await client.sendNotification('mote/cursor', client.code2ProtocolConverter
    .asTextDocumentPositionParams(editor.document, editor.selection.active));
}

// The button above an editor gives its URI; a key or the palette gives none.
async function openPreview(uri) {
  const editor = vscode.window.visibleTextEditors.find(each => `${each.document.uri}` === `${uri}`)
    ?? vscode.window.activeTextEditor;
  if (!editor || !isEffect(editor.document)) {
    vscode.window.showInformationMessage('Open an effect to preview it.');
  } else if (!vscode.workspace.isTrusted) {
    vscode.window.showInformationMessage('Trust this workspace to preview its effects.');
  } else {
    const client = await server.running() ?? await server.restart();
    await client?.sendRequest('workspace/executeCommand',
      { command: 'mote.preview', arguments: [editor.document.uri.toString()] });
    await sendCursor(editor);
  }
}

async function onSettings(change) {
  if (!change.affectsConfiguration('mote.path')) return;
  await server.stop();
  startIfNeeded();
}

function activate(context) {
  context.subscriptions.push(
    vscode.commands.registerCommand('mote.openPreview', openPreview),
    vscode.commands.registerCommand('mote.restartServer', async () => { await server.restart(); }),
    vscode.workspace.onDidOpenTextDocument(startIfNeeded),
    vscode.workspace.onDidGrantWorkspaceTrust(startIfNeeded),
    vscode.workspace.onDidChangeConfiguration(onSettings),
    vscode.window.onDidChangeActiveTextEditor(sendCursor),
    vscode.window.onDidChangeTextEditorSelection(change => sendCursor(change.textEditor)),
    claimEffects());
  startIfNeeded();
}

module.exports = { activate, deactivate: server.stop };

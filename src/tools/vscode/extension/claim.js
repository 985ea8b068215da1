// Gives the language "mote" to those .ini files that are effects.
'use strict';
const vscode = require('vscode');
const { isEffect } = require('./recognise');

const vocabulary = new Map(Object.entries(require('./vocabulary.json')));
const LINES_READ = 2000;

// The open documents that have been effects. If one is INI again, that is its user's choice.
const claimed = new Set();

function consider(document) {
  const uri = document.uri.toString();
  if (document.languageId === 'mote') claimed.add(uri);
  if (document.languageId !== 'ini' || claimed.has(uri)) return;
  if (!document.isUntitled && !/\.ini$/i.test(document.uri.path)) return;
  if (!isEffect(document.getText(new vscode.Range(0, 0, LINES_READ, 0)), vocabulary)) return;
  claimed.add(uri);
  vscode.languages.setTextDocumentLanguage(document, 'mote');
}

// A change of language closes a document too, but leaves `isClosed` false.
function forget(document) {
  if (document.isClosed) claimed.delete(document.uri.toString());
}

function claimEffects() {
  vscode.workspace.textDocuments.forEach(consider);
  return vscode.Disposable.from(
    vscode.workspace.onDidOpenTextDocument(consider),
    vscode.workspace.onDidChangeTextDocument(change => consider(change.document)),
    vscode.workspace.onDidCloseTextDocument(forget));
}

module.exports = { claimEffects };

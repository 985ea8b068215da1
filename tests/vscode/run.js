// node run.js EXTENSION
// Tests the extension as it is packaged, from the repository's root, with the program in $MOTE.
'use strict';
const assert = require('assert').strict;
const { spawnSync } = require('child_process');
const fs = require('fs');
const path = require('path');
const oniguruma = require('vscode-oniguruma');
const textmate = require('vscode-textmate');

const packaged = name => path.join(process.argv[2], name);
const vocabulary = new Map(Object.entries(require(packaged('vocabulary.json'))));
const { isEffect } = require(packaged('recognise.js'));

const read = file => fs.readFileSync(file, 'utf8');

function iniFilesUnder(folder) {
  return fs.readdirSync(folder, { withFileTypes: true }).flatMap(entry => {
    const file = path.join(folder, entry.name);
    return entry.isDirectory() ? iniFilesUnder(file) : file;
  }).filter(file => file.endsWith('.ini'));
}

const effects = ['effects', 'docs', 'tests/compatibility/effects'].flatMap(iniFilesUnder);

let grammar;

async function startTokenizer() {
  await oniguruma.loadWASM(fs.readFileSync(require.resolve('vscode-oniguruma/release/onig.wasm')));
  const onigLib = Promise.resolve({
    createOnigScanner: patterns => new oniguruma.OnigScanner(patterns),
    createOnigString: text => new oniguruma.OnigString(text),
  });
  const loadGrammar = async () => require(packaged('grammar.json'));
  const registry = new textmate.Registry({ onigLib, loadGrammar });
  grammar = await registry.loadGrammar('source.mote');
}

// Each token that is more than spaces, as its text and its innermost scope.
function tokens(text) {
  let state = textmate.INITIAL;
  return text.split(/\r\n|\r|\n/).flatMap(line => {
    const result = grammar.tokenizeLine(line, state);
    state = result.ruleStack;
    return result.tokens.map(({ startIndex, endIndex, scopes }) =>
      [line.slice(startIndex, endIndex).trim(), scopes.pop().replace(/\.mote$/, '')]);
  }).filter(([word]) => word);
}

// `expected` gives the scope of the last token that has each text.
function expectScopes(text, expected) {
  const found = new Map(tokens(text));
  for (const [word, scope] of Object.entries(expected))
    assert.equal(found.get(word), scope, `${word} is ${found.get(word)} in:\n${text}`);
}

const KEY = 'support.type.property-name', NUMBER = 'constant.numeric', COMMENT = 'comment.line';
const KEYWORD = 'constant.language', HEX = 'constant.other.color.rgb-value';
const PARAMETER = 'variable.other.constant', NAME = 'entity.name.type';

// A snippet that is only a part of an effect is tested with the least that completes it.
const SNIPPET_PARTNERS = {
  child: '[emitter sparks]\nrate = 1',
  params: '[emitter]\nrate = $heat',
  camera: '[emitter]\nrate = 1',
  turbulence: '[emitter]\nrate   = 1\nforces = eddies',
  ground: '[emitter]\nrate      = 1\ncolliders = ground',
  noise: '[emitter]\nrate    = 1\ntexture = clouds',
};

const tests = {
  'the parts of a value have their scopes'() {
    expectScopes('[Emitter wisp-2]\nSIZE: 1..2.5e3 +- .5 * $aim.x\ncolour = mix(red, #f80, 0)', {
      'Emitter': 'keyword.control', 'wisp-2': NAME, 'SIZE': KEY, '1': NUMBER, '2.5e3': NUMBER,
      '..': 'keyword.operator', '.5': NUMBER, '$aim.x': PARAMETER, 'colour': KEY,
      'mix': 'support.function', 'red': 'support.constant.color', '#f80': HEX,
    });
    expectScopes('[params]\nhéat = 1 in 0 .. 4\n[include a]\n$n = 2\nfile = 2d.ini',
      { 'héat': PARAMETER, 'in': 'keyword.other', '$n': PARAMETER, '2d.ini': 'string.unquoted' });
  },

  'keys belong to their sections, and keywords to their keys'() {
    expectScopes('[camera]\nrate = 1', { rate: 'meta.unknown-key' });
    expectScopes('[emitter]\nshape = additive\nblend = alpha\nparent = sphere',
      { additive: 'source', alpha: KEYWORD, sphere: NAME });
    expectScopes('[template a]\nlife = forever', { life: KEY, forever: KEYWORD });
  },

  'every key and keyword of the table is known'() {
    for (const [kind, keys] of vocabulary) {
      for (const { name, words } of keys) {
        expectScopes(`[${kind}]\n${name} = 1`, { [name]: KEY });
        for (const word of words) expectScopes(`[${kind}]\n${name} = ${word}`, { [word]: KEYWORD });
      }
    }
  },

  'comments, quotes and continued lines are divided as the loader does'() {
    expectScopes('#top\n[emitter] ; a\n#f00\ncolor = #0f0 | # b\n\n; c\n#00f;d\n#fff', {
      '#top': COMMENT, '; a': COMMENT, '#f00': COMMENT, '#0f0': HEX, '# b': COMMENT,
      '; c': COMMENT, '#00f': HEX, ';d': COMMENT, '#fff': COMMENT,
    });
    expectScopes('[effect]\nname = "a ; b," ; c\n#f00',
      { '"a ; b,"': 'string.quoted', '; c': COMMENT, '#f00': COMMENT });
    expectScopes("[effect]\nname = Tom's#1 ; it's",
      { "Tom's#1": 'string.unquoted', "; it's": COMMENT });
  },

  'a half-typed line does not spoil the next'() {
    for (const line of ['size = 1,', 'size = "a', 'size = (1', 'size =', 'size', '[emitter a']) {
      expectScopes(`[emitter]\n${line}\nrate = 2`, { rate: KEY, 2: NUMBER });
      expectScopes(`[emitter]\n${line}\n[camera]\ntarget = 2`, { target: KEY });
    }
  },

  'nothing in a real effect is left plain'() {
    for (const file of effects) {
      const plain = tokens(read(file)).filter(([, scope]) => /^(source|meta)/.test(scope));
      assert.deepEqual(plain, [], `${file}: ${plain.join(' ')}`);
    }
  },

  'effects are claimed'() {
    for (const file of effects) assert.ok(isEffect(read(file), vocabulary), file);
    for (const text of ['[emitter]', '\uFEFF[ Emitter a ]\r\nrate = 1\r\nszie = 2'])
      assert.ok(isEffect(text, vocabulary), text);
  },

  'other .ini files are not'() {
    for (const file of iniFilesUnder('tests/vscode/others'))
      assert.ok(!isEffect(read(file), vocabulary), file);
    const scraps = ['', '; [emitter]', '[include "work"]', '[emitters]', '[log]\n[emitter]\n[db]'];
    for (const text of scraps) assert.ok(!isEffect(text, vocabulary), text);
  },

  'each snippet loads with no warning, and is formatted'() {
    for (const [name, { body }] of Object.entries(require(packaged('snippets.json')))) {
      const text = body.join('\n').replace(/\$\{\d+:([^}]*)\}/g, '$1');
      const input = `${text}\n${SNIPPET_PARTNERS[name] || ''}`;
      for (const words of [['check', '--strict', '-'], ['format', '--check', '-']]) {
        const result = spawnSync(process.env.MOTE, words, { input, encoding: 'utf8' });
        assert.equal(result.status, 0, `${words[0]} of ${name}: ${result.stderr}`);
      }
    }
  },

  'the lock file leaves the choice of registry to its user'() {
    assert.ok(!read('src/tools/vscode/package-lock.json').includes('://'));
  },

  'the package holds what it names, and the language client with all that it needs'() {
    const { main, contributes } = require(packaged('package.json'));
    const files = [...contributes.grammars, ...contributes.snippets].map(part => part.path);
    for (const file of [main, contributes.languages[0].configuration, ...files])
      assert.ok(fs.existsSync(packaged(file)), file);
    const client = 'node_modules/vscode-languageclient';
    const paths = [packaged(client)];
    for (const name of Object.keys(require(packaged(`${client}/package.json`)).dependencies))
      assert.ok(require.resolve(name, { paths }).startsWith(packaged('')), name);
  },
};

startTokenizer().then(() => {
  for (const [name, test] of Object.entries(tests)) {
    try {
      test();
      console.log(`ok     ${name}`);
    } catch (error) {
      console.log(`FAILED ${name}\n${error.message}`);
      process.exitCode = 1;
    }
  }
}, error => {
  console.error(error);
  process.exitCode = 1;
});

// Tells an effect from another program's .ini file, with no need of mote itself.
'use strict';

const HEADER = /^\s*\[\s*([^\s\]]*)\s*([^\]]*)/;
const KEY = /^\s*([\p{L}_][^\s=:;]*)\s*[=:]/u;
const NAME = /^[\p{L}][\p{L}\d_-]*\s*$/u;

// Every effect has an emitter or an include, but so have other programs' files. So most of the
// sections and most of the keys must be in the vocabulary too, which leaves room for slips.
function isEffect(text, vocabulary) {
  let hasSource = false, sectionVotes = 0, keyVotes = 0, kind = '';
  for (const line of text.split(/[\r\n]/)) {
    const header = HEADER.exec(line), key = KEY.exec(line);
    if (header) {
      kind = header[1].toLowerCase();
      hasSource = hasSource || kind === 'emitter' || (kind === 'include' && NAME.test(header[2]));
      sectionVotes += vocabulary.has(kind) ? 1 : -1;
    } else if (key && kind !== 'params') {
      const name = key[1].toLowerCase().replace('colour', 'color');
      keyVotes += (vocabulary.get(kind) || []).some(known => known.name === name) ? 1 : -1;
    }
  }
  return hasSource && sectionVotes > 0 && keyVotes >= 0;
}

module.exports = { isEffect };

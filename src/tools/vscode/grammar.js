// Makes the TextMate grammar from the vocabulary that `write-manual vocabulary` prints.
'use strict';
const raw = String.raw;

// These belong to the syntax of values, and to no key.
const SYNTAX_WORDS =
  ['linear', 'step', 'smooth', 'ease_in', 'ease_out', 'ease_in_out', 'repeat', 'in'];
const SWITCH_WORDS = ['yes', 'no', 'true', 'false', 'on', 'off'];

const COMMENT = raw`(?:;|(?<!\S)#(?=\s|#|$))`;
const NAME = raw`\p{L}[\p{L}\p{M}\d_]*`;
const NEXT_SECTION = raw`^(?=\s*\[)`;

const scope = name => ({ name: `${name}.mote` });
const rule = (name, match) => ({ ...scope(name), match });
const include = name => ({ include: `#${name}` });

function anyOf(words) {
  const spelt = words.join('|')
    .replace(/color/g, 'colou?r').replace(/centre/g, 'cent(?:re|er)').replace(/disc\b/g, 'dis[ck]');
  return raw`\b(?i:${spelt})\b`;
}

const repository = {
  comment: rule('comment.line', `${COMMENT}.*`),
  remark: rule('comment.line', raw`^\s*[;#].*`),
  quoted: rule('string.quoted',
    raw`\G(?:["“”].*?["“”]|['‘’].*?['‘’])(?=\s*(?:$|${COMMENT}))`),
  // A last comma or bar holds the value open, up to the next line that has more than a comment.
  continuation: {
    begin: raw`[,|](?=\s*(?:$|${COMMENT}))`,
    beginCaptures: { 0: scope('punctuation.separator') },
    end: raw`^(?=\s*(?!${COMMENT})\S)`,
    patterns: [include('comment')],
  },
  expression: {
    patterns: [
      rule('variable.other.constant', raw`\$${NAME}(?:\.${NAME})?`),
      rule('constant.other.color.rgb-value', raw`#\h+\b`),
      rule('keyword.operator', raw`\.\.|[-+*/@±−]`),
      rule('constant.numeric', raw`(?<![\p{L}_])(?:\d+(?:\.(?!\.)\d*)?|\.\d+)(?:[eE][-+]?\d+)?`),
      rule('keyword.other', anyOf(SYNTAX_WORDS)),
      rule('support.function', raw`\b${NAME}(?=\s*\()`),
      rule('punctuation.separator', '[,|:()]'),
    ],
  },
};

// The patterns for each form of value that the vocabulary names.
const FORMS = {
  numbers: [include('expression')],
  switch: [rule('constant.language', anyOf(SWITCH_WORDS)), include('expression')],
  grid: [
    rule('keyword.operator', '[xX×]'), rule('constant.numeric', raw`\d+`), include('expression'),
  ],
  colors: [include('expression'), rule('support.constant.color', NAME)],
  names: [rule('entity.name.type', raw`\p{L}(?:[^\s,|;@:]|:(?=\S))*`), include('expression')],
  text: [rule('string.unquoted', raw`[^\s,|;]+|[,|]`)],
};

function entry(namePattern, nameScope, patterns) {
  return {
    begin: raw`^\s*(${namePattern})\s*([=:])[^\S\n]*`,
    beginCaptures: { 1: scope(nameScope), 2: scope('keyword.operator.assignment') },
    end: raw`$|${NEXT_SECTION}|^(?=[^;#]*=)`,
    patterns: [include('comment'), include('quoted'), include('continuation'), ...patterns],
  };
}

// Keys whose values are coloured alike share one rule.
function keyRules(keys) {
  const groups = new Map();
  for (const key of keys) {
    const likeness = [key.form, ...key.words].join();
    groups.set(likeness, [...groups.get(likeness) || [], key]);
  }
  return [...groups.values()].map(group => {
    const { form, words } = group[0];
    const keywords = words.length > 0 ? [rule('constant.language', anyOf(words))] : [];
    const names = anyOf(group.map(key => key.name));
    return entry(names, 'support.type.property-name', [...keywords, ...FORMS[form]]);
  });
}

function section(kind, keys) {
  const parameterName = { params: NAME, include: raw`\$${NAME}` }[kind];
  const parameters =
    parameterName ? [entry(parameterName, 'variable.other.constant', FORMS.colors)] : [];
  return {
    begin: raw`^\s*(\[)\s*(${anyOf([kind])})(?!-)\s*([^\];]*)(\]?)`,
    beginCaptures: {
      1: scope('punctuation.definition.section'),
      2: scope('keyword.control'),
      3: scope('entity.name.type'),
      4: scope('punctuation.definition.section'),
    },
    end: NEXT_SECTION,
    patterns: [
      include('remark'), ...keyRules(keys), ...parameters, include('unknown'), include('comment'),
    ],
  };
}

function makeGrammar(vocabulary) {
  const sections = Object.entries(vocabulary).map(([kind, keys]) => section(kind, keys));
  // An unknown key stays plain. It is the server that says what is wrong with it.
  const unknown = entry(raw`[^\s=:;\[]+`, 'meta.unknown-key', FORMS.numbers);
  return {
    scopeName: 'source.mote',
    patterns: [...sections, include('remark'), include('comment')],
    repository: { ...repository, unknown },
  };
}

module.exports = { makeGrammar };

// node assemble.js VERSION FOLDER
// Lays out in FOLDER/vsix all that the .vsix holds. FOLDER has vocabulary.json and node_modules.
'use strict';
const { execFileSync } = require('child_process');
const fs = require('fs');
const path = require('path');
const { makeGrammar } = require('./grammar');

const [version, folder] = process.argv.slice(2);
const root = path.join(folder, 'vsix'), extension = path.join(root, 'extension');
const read = file => JSON.parse(fs.readFileSync(file, 'utf8'));
const write = (name, value) =>
  fs.writeFileSync(path.join(extension, name), JSON.stringify(value, null, 2));

function copy(from, to) {
  fs.mkdirSync(path.dirname(to), { recursive: true });
  execFileSync('cp', ['-R', from, to]);
}

copy(path.join(__dirname, 'extension'), extension);
const { packages } = read(path.join(__dirname, 'package-lock.json'));
for (const [place, about] of Object.entries(packages)) {
  const isTopLevel = place.split('node_modules/').length === 2;
  if (isTopLevel && !about.dev) copy(path.join(folder, place), path.join(extension, place));
}

const vocabulary = read(path.join(folder, 'vocabulary.json'));
const manifest = { ...read(path.join(extension, 'package.json')), version };
write('package.json', manifest);
write('vocabulary.json', vocabulary);
write('grammar.json', makeGrammar(vocabulary));

fs.writeFileSync(path.join(root, 'extension.vsixmanifest'), `<?xml version="1.0" encoding="utf-8"?>
<PackageManifest Version="2.0.0" xmlns="http://schemas.microsoft.com/developer/vsx-schema/2011">
  <Metadata>
    <Identity Language="en-US" Id="${manifest.name}" Version="${version}"
      Publisher="${manifest.publisher}"/>
    <DisplayName>${manifest.displayName}</DisplayName>
    <Description>${manifest.description}</Description>
    <Properties>
      <Property Id="Microsoft.VisualStudio.Code.Engine" Value="${manifest.engines.vscode}"/>
    </Properties>
  </Metadata>
  <Installation><InstallationTarget Id="Microsoft.VisualStudio.Code"/></Installation>
  <Dependencies/>
  <Assets>
    <Asset Type="Microsoft.VisualStudio.Code.Manifest" Path="extension/package.json"
      Addressable="true"/>
  </Assets>
</PackageManifest>
`);
fs.writeFileSync(path.join(root, '[Content_Types].xml'), `<?xml version="1.0" encoding="utf-8"?>
<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
  <Default Extension=".js" ContentType="application/javascript"/>
  <Default Extension=".json" ContentType="application/json"/>
  <Default Extension=".md" ContentType="text/markdown"/>
  <Default Extension=".vsixmanifest" ContentType="text/xml"/>
</Types>
`);

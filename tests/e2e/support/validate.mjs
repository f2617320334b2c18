// Prints, as a JSON array, what the Khronos validator finds in each GLB that is named.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';

const require = createRequire(new URL('../../../tools/package.json', import.meta.url));
const { validateBytes } = require('gltf-validator');

const reports = [];
for (const file of process.argv.slice(2)) {
  const externalResourceFunction = async (uri) => new Uint8Array(readFileSync(new URL(uri, pathToFileURL(file))));
  const options = file.endsWith('.gltf') ? { externalResourceFunction } : {};
  const { issues } = await validateBytes(new Uint8Array(readFileSync(file)), { maxIssues: 0, ...options });
  reports.push(issues.messages);
}
console.log(JSON.stringify(reports));

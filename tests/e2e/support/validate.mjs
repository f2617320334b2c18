// Prints, as a JSON array, what the Khronos validator finds in each GLB that is named.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const require = createRequire(new URL('../../../tools/package.json', import.meta.url));
const { validateBytes } = require('gltf-validator');

const reports = [];
for (const file of process.argv.slice(2)) {
  const { issues } = await validateBytes(new Uint8Array(readFileSync(file)), { maxIssues: 0 });
  reports.push(issues.messages);
}
console.log(JSON.stringify(reports));

// Node.js runs no TypeScript, so this bundles headless.ts first.
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const { outputFiles } = await build({
  entryPoints: [fileURLToPath(new URL('headless.ts', import.meta.url))],
  bundle: true,
  format: 'iife',
  globalName: 'simulation',
  target: 'es2022',
  write: false,
});

/** @type {typeof import('./headless.ts')} */
export const { Run, takeCensus } = new Function(`${outputFiles[0].text}; return simulation;`)();

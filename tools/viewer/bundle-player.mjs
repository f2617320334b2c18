// Bundles src/player into one script. The build runs this file, and the viewer's server imports it.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

/** @param {string} path */
const fromHere = (path) => fileURLToPath(new URL(path, import.meta.url));

/** @returns {Promise<string>} */
export async function bundlePlayer() {
  const { outputFiles } = await build({
    absWorkingDir: fromHere('../..'),
    entryPoints: ['src/player/main.ts'],
    nodePaths: [fromHere('../node_modules')],
    loader: { '.glsl': 'text', '.css': 'text', '.html': 'text' },
    banner: { js: '/* bsp-to-glb, three.js (c) its authors and meshoptimizer (c) Arseny Kapoulkine: MIT licence */' },
    bundle: true,
    minify: true,
    format: 'iife',
    target: 'es2022',
    write: false,
  });
  return outputFiles[0].text;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  mkdirSync(dirname(process.argv[2]), { recursive: true });
  writeFileSync(process.argv[2], await bundlePlayer());
}

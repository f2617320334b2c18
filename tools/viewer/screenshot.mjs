#!/usr/bin/env node
import { accessSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { withViewer } from './browser.mjs';
import { isForPlayer, renderWithPlayer } from './player-page.mjs';

const USAGE = `Usage: node tools/viewer/screenshot.mjs FILE.glb OUT.png [options]

Renders a GLB through the viewer's page in headless Chromium, found on PATH or in $CHROMIUM.
The player draws one of the web preset.
Needs "npm ci" in tools/. Several views go to OUT-0.png, OUT-1.png and so on.

  --size WxH                in pixels (default 960x540)
  --camera N|all            a view through one of the file's cameras, or through each
  --from X,Y,Z --to X,Y,Z   a view in the file's own axes and units
  --time SECONDS            for the player: the moment to show (default: all at rest)
  --no-player               load-map.js, also for the web preset
  --stock                   GLTFLoader alone: no lightmaps bound and no light added`;

const OPTIONS = {
  size: { type: 'string', default: '960x540' },
  camera: { type: 'string', multiple: true },
  from: { type: 'string', multiple: true },
  to: { type: 'string', multiple: true },
  time: { type: 'string' },
  'no-player': { type: 'boolean' },
  stock: { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
};

function numbers(text, separator, count) {
  const values = text.split(separator).map((part) => (part.trim() ? Number(part) : NaN));
  if (values.length === count && values.every(Number.isFinite)) return values;
  throw new Error(`"${text}" should be ${count} numbers joined by "${separator}"`);
}

/** In the order given: { camera } or { from, to }. */
function viewsOf(tokens, { from = [], to = [] }) {
  if (from.length !== to.length) throw new Error('each --from needs a --to');
  const targets = to.values();
  return tokens.flatMap(({ name, value }) => {
    if (name === 'camera') return [{ camera: value }];
    if (name !== 'from') return [];
    return [{ from: numbers(value, ',', 3), to: numbers(targets.next().value, ',', 3) }];
  });
}

/** Runs in the page. Returns a data URL for each view. */
async function render({ views, stock }) {
  const viewer = await import('./viewer.js');
  const cameraCount = await viewer.show(await fetch('map.glb'), { stock, path: 'image?uri=' });
  if (views.length === 0) return [viewer.snapshot()];
  const everyCamera = Array.from({ length: cameraCount || 1 }, (_, camera) => ({ camera }));
  return views
    .flatMap((view) => (view.camera === 'all' ? everyCamera : [view]))
    .map((view) => {
      if (view.from) viewer.lookFrom(view.from, view.to);
      else viewer.lookThrough(view.camera);
      return viewer.snapshot();
    });
}

async function main() {
  // parseArgs would take a value such as -1,2,3 for an option.
  const args = process.argv.slice(2).join('\0').replace(/(--from|--to)\0/g, '$1=').split('\0');
  const parsed = parseArgs({ args, options: OPTIONS, allowPositionals: true, tokens: true });
  const { values, positionals, tokens } = parsed;
  if (values.help) return console.log(USAGE);
  if (positionals.length !== 2) throw new Error(`name a GLB and a PNG\n${USAGE}`);
  const [glb, out] = positionals;
  if (!/\.png$/i.test(out)) throw new Error(`${out} should end in .png`);
  const [width, height] = numbers(values.size, 'x', 2);
  const views = viewsOf(tokens, values);
  accessSync(glb);

  const usesPlayer = !values.stock && !values['no-player'] && (await isForPlayer(glb));
  const [time] = values.time === undefined ? [] : numbers(values.time, ',', 1);

  return withViewer(glb, { width, height }, async (page) => {
    const pictures = await page.evaluate(usesPlayer ? renderWithPlayer : render, { views, stock: values.stock, time });
    const numbered = pictures.length > 1 || values.camera?.includes('all');
    pictures.forEach((url, index) => {
      const path = numbered ? out.replace(/\.png$/i, `-${index}$&`) : out;
      writeFileSync(path, Buffer.from(url.split(',')[1], 'base64'));
      console.log(path);
    });
  }, usesPlayer ? 'player?still' : '');
}

main().catch((error) => {
  console.error(`screenshot: ${error.message.replace(/\n +at .*/g, '')}`);
  process.exitCode = 1;
});

// Opens the viewer's page in headless Chromium, which draws with software WebGL.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { startServer } from './server.mjs';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];
const FLAGS = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic'];

function findChromium() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env.CHROMIUM || onPath.find(existsSync);
  if (!path) throw new Error('Chromium is not on PATH: install it, or set CHROMIUM to its path');
  return path;
}

export function launchChromium() {
  return chromium.launch({ executablePath: findChromium(), args: FLAGS });
}

/** Runs `work(page)` with `glb` served as map.glb. Throws if the page reported an error. */
export async function withViewer(glb, viewport, work, path = '') {
  const browser = await launchChromium();
  const { server, address } = await startServer(glb);
  try {
    const page = await browser.newPage({ viewport });
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    await page.goto(address + path);
    await work(page);
    if (errors.length > 0) throw new Error(`the page reported:\n${errors.join('\n')}`);
  } finally {
    await browser.close();
    server.close();
  }
}

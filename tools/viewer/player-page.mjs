// What the viewer needs to show a GLB of the web preset with the player of src/player.
import { open } from 'node:fs/promises';

/** The page at /player. The player takes its title for the name of the map. */
export const PLAYER_PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>map.glb</title>
<link rel="icon" href="data:,">
<body data-file="map.glb" data-image-prefix="image?uri=">
<script>document.title = new URLSearchParams(location.search).get('map') ?? document.title;</script>
<script src="player.js"></script>
`;

/**
 * The JSON of a GLB, or an empty object if the file is not one.
 * @param {string} path
 */
export async function readDocument(path) {
  const HEADER_SIZE = 20;
  const file = await open(path);
  try {
    const { buffer: header } = await file.read(Buffer.alloc(HEADER_SIZE), 0, HEADER_SIZE, 0);
    if (header.toString('latin1', 0, 4) !== 'glTF') return {};
    const size = Math.min(header.readUInt32LE(12), (await file.stat()).size);
    return JSON.parse((await file.read(Buffer.alloc(size), 0, size, HEADER_SIZE)).buffer.toString());
  } catch {
    return {}; // the page says what is wrong with it
  } finally {
    await file.close();
  }
}

/** @param {string} path */
export async function isForPlayer(path) {
  return (await readDocument(path)).asset?.extras?.preset === 'web';
}

/**
 * Runs in the player's page. Returns a data URL for each view.
 * @param {{views: {camera?: string, from?: number[], to?: number[]}[], time?: number}} request
 */
export async function renderWithPlayer({ views, time }) {
  const page = await window.mapPage;
  if (!page?.player.world) throw new Error(document.querySelector('#message').textContent);
  page.stop();
  const { player } = page;
  const cameraCount = player.cameras().length;
  const everyCamera = cameraCount > 0 ? Array.from({ length: cameraCount }, (_, camera) => ({ camera })) : [{}];
  const pictures = [];
  for (const view of (views.length > 0 ? views : [{}]).flatMap((each) => (each.camera === 'all' ? everyCamera : [each]))) {
    if (view.from) player.lookFrom(view.from, view.to);
    else if (view.camera !== undefined) player.lookThrough(view.camera);
    pictures.push(await player.snapshot(time));
  }
  return pictures;
}

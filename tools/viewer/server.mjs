// Serves the pages, three.js and at most one GLB with its images, to this computer alone.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { dirname, extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { PLAYER_PAGE, readDocument } from './player-page.mjs';

const HERE = fileURLToPath(new URL('.', import.meta.url));
const TYPES = { '.html': 'text/html', '.js': 'text/javascript' };

function fileFor(path, glb) {
  if (path === '/') return join(HERE, 'index.html');
  if (path === '/map.glb') return glb;
  if (/^\/[\w-]+\.js$/.test(path)) return join(HERE, path);
  if (/^\/three(\/\w[\w.-]*)+\.js$/.test(path)) return join(HERE, '../node_modules', path);
  return undefined;
}

/** Only a picture that the GLB names, as one from `--shared-textures` does. */
async function imageFor(uri, glb) {
  const { images = [] } = await readDocument(glb);
  const isNamed = images.some((image) => image.uri && decodeURIComponent(image.uri) === uri);
  return isNamed && /\.(png|jpg|webp)$/.test(uri) ? join(dirname(glb), uri) : undefined;
}

/** The content and its type, or nothing. */
async function find(url, glb) {
  const [path, query] = url.split('?');
  if (path === '/player') return [PLAYER_PAGE, TYPES['.html']];
  if (path === '/player.js') {
    const { bundlePlayer } = await import('./bundle-player.mjs');
    return [await bundlePlayer(), TYPES['.js']];
  }
  const isImage = path === '/image';
  const file = isImage ? await imageFor(new URLSearchParams(query).get('uri'), glb) : fileFor(path, glb);
  if (!file) return undefined;
  return [await readFile(file), TYPES[extname(file)] ?? (isImage ? 'application/octet-stream' : 'model/gltf-binary')];
}

async function respond(request, response, glb) {
  // A site that points its own name at 127.0.0.1 must not get to read the map.
  const isLocal = /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(request.headers.host);
  const found = isLocal && (await find(request.url, glb).catch(() => undefined));
  if (!found) return response.writeHead(404).end();
  const [content, type] = found;
  return response.writeHead(200, { 'Content-Type': type, 'Cache-Control': 'no-store' }).end(content);
}

/** Port 0 takes any free one. The GLB is read anew for each request. */
export async function startServer(glb, port = 0) {
  const server = createServer((request, response) => respond(request, response, glb));
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return { server, address: `http://127.0.0.1:${server.address().port}/` };
}

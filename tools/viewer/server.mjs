// Serves the page, three.js and at most one GLB, to this computer alone.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const HERE = fileURLToPath(new URL('.', import.meta.url));
const TYPES = { '.html': 'text/html', '.js': 'text/javascript' };

function fileFor(path, glb) {
  if (path === '/') return join(HERE, 'index.html');
  if (path === '/map.glb') return glb;
  if (/^\/[\w-]+\.js$/.test(path)) return join(HERE, path);
  if (/^\/three(\/\w[\w.-]*)+\.js$/.test(path)) return join(HERE, '../node_modules', path);
  return undefined;
}

async function respond(request, response, glb) {
  // A site that points its own name at 127.0.0.1 must not get to read the map.
  const isLocal = /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(request.headers.host);
  const file = isLocal && fileFor(request.url.split('?')[0], glb);
  const content = file && (await readFile(file).catch(() => undefined));
  if (!content) return response.writeHead(404).end();
  const type = TYPES[extname(file)] ?? 'model/gltf-binary';
  return response.writeHead(200, { 'Content-Type': type, 'Cache-Control': 'no-store' }).end(content);
}

/** Port 0 takes any free one. The GLB is read anew for each request. */
export async function startServer(glb, port = 0) {
  const server = createServer((request, response) => respond(request, response, glb));
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return { server, address: `http://127.0.0.1:${server.address().port}/` };
}

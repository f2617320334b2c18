// unpack.mjs IN OUT: copies a GLB with its EXT_meshopt_compression undone, by three.js's decoder.
import { readFileSync, writeFileSync } from 'node:fs';

const DECODER = '../../../tools/node_modules/three/examples/jsm/libs/meshopt_decoder.module.js';
const NAME = 'EXT_meshopt_compression';
const { MeshoptDecoder } = await import(DECODER);
await MeshoptDecoder.ready;

/**
 * @param {string} type
 * @param {Buffer} content
 */
function chunk(type, content) {
  const header = Buffer.from(`size${type}`);
  header.writeUInt32LE(content.length);
  return Buffer.concat([header, content]);
}

const glb = readFileSync(process.argv[2]);
const jsonEnd = 20 + glb.readUInt32LE(12);
const document = JSON.parse(glb.subarray(20, jsonEnd).toString());
const [stored, fallback] = document.buffers;
const binary = Buffer.concat([glb.subarray(jsonEnd + 8), Buffer.alloc(fallback.byteLength)]);

for (const view of document.bufferViews) {
  const packed = view.extensions?.[NAME];
  if (!packed) continue;
  view.buffer = 0;
  view.byteOffset += stored.byteLength;
  delete view.extensions;
  const source = binary.subarray(packed.byteOffset, packed.byteOffset + packed.byteLength);
  const target = binary.subarray(view.byteOffset, view.byteOffset + view.byteLength);
  const { count, byteStride, mode, filter } = packed;
  MeshoptDecoder.decodeGltfBuffer(target, count, byteStride, source, mode, filter);
}
document.buffers = [{ byteLength: binary.length }];
for (const list of ['extensionsUsed', 'extensionsRequired']) {
  document[list].splice(document[list].indexOf(NAME), 1);
  if (document[list].length === 0) delete document[list];
}

const text = JSON.stringify(document);
const json = Buffer.from(text + ' '.repeat(-Buffer.byteLength(text) & 3));
const file = Buffer.concat([glb.subarray(0, 12), chunk('JSON', json), chunk('BIN\0', binary)]);
file.writeUInt32LE(file.length, 8);
writeFileSync(process.argv[3], file);

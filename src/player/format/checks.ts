// Most damage to a GLB makes some code throw, and the page reports that. These checks are for the
// rest: damage that would pass unnoticed, or would keep the loader busy for minutes.
import type { Document, Node } from './document.ts';

const HEADER_SIZE = 12;
const LENGTH_OFFSET = 8;
/** Well above what compression achieves on the arrays of a real file. */
const MOST_ELEMENTS_FOR_BYTE = 16;

/** The length of a GLB as its header states it, or 0 if `start` is too short to hold a header. */
export function statedLengthOf(start: Uint8Array): number {
  return start.length < HEADER_SIZE ? 0 : new DataView(start.buffer, start.byteOffset).getUint32(LENGTH_OFFSET, true);
}

export function checkHeader(file: Uint8Array): void {
  if (new TextDecoder().decode(file.subarray(0, 4)) !== 'glTF') throw new Error('it is not a GLB');
  if (file.length < Math.max(statedLengthOf(file), HEADER_SIZE)) throw new Error('it is cut short');
}

/** A node with two parents is visited twice, which doubles the work at each level that has one. */
function checkTree(nodes: Node[]): void {
  const children = nodes.flatMap((node) => node.children ?? []);
  const isChild = new Set(children);
  if (isChild.size < children.length) throw new Error('a node has two parents');
  const reached = [...nodes.keys()].filter((index) => !isChild.has(index));
  for (const index of reached) {
    for (const child of nodes[index].children ?? []) {
      if (!Number.isInteger(child) || !nodes[child]) throw new Error('a node has a child that does not exist');
      reached.push(child);
    }
  }
  if (reached.length < nodes.length) throw new Error('its nodes form a loop');
}

/** Sparse and compressed arrays are allocated at the size that they claim. */
function checkCounts({ accessors = [], bufferViews = [] }: Document, fileSize: number): void {
  const compressed = bufferViews.flatMap(({ extensions }) => extensions?.EXT_meshopt_compression ?? []);
  const fits = ({ count }: { count: number }): boolean => count >= 0 && count <= MOST_ELEMENTS_FOR_BYTE * fileSize;
  if (![...accessors, ...compressed].every(fits)) throw new Error('an array has an impossible length');
}

/** `fileSize` is in bytes. */
export function checkDocument(json: Document, fileSize: number): void {
  checkTree(json.nodes ?? []);
  checkCounts(json, fileSize);
}

// Prints what Nucleation, an independent reader, finds in a schematic: each block that is not air as
// "x y z state". It fails on a state that lacks a property, or has a wrong one.
import { readFileSync } from 'node:fs';
import { Blocks, Schematic } from '../../../tools/node_modules/nucleation/index.mjs';

const states = new Map();
function stateOf({ name, properties }) {
  const given = new Map(Array.isArray(properties) ? properties : Object.entries(properties ?? {}));
  const list = [...given].map((pair) => pair.join('=')).sort().join(',');
  const state = list ? `${name}[${list}]` : name;
  if (!states.has(state)) {
    const known = Object.entries(JSON.parse(Blocks.getJson(name)).properties);
    if (known.length !== given.size || !known.every(([key, values]) => values.includes(given.get(key)))) throw new Error(state);
    states.set(state, states.size);
  }
  return states.get(state);
}

const schematic = Schematic.fromSchematic([...readFileSync(process.argv[2])]);
const blocks = JSON.parse(schematic.getNonAirBlocksJson()).flatMap((block) => [block.x, block.y, block.z, stateOf(block)]);
console.log(JSON.stringify({ states: [...states.keys()], blocks }));

// Usage: node time-ticks.mjs FILE.glb. Prints the milliseconds of a tick as JSON, for tools/bench.
import { readFileSync } from 'node:fs';
import { Run } from './load.mjs';

const run = await Run.open(readFileSync(process.argv[2]));
run.walkFromStart();
/** @type {number[]} */
const times = [];
for (let round = 0; round < 6; round++) {
  run.pressEveryButton();
  let last = performance.now();
  run.wander(10, round, () => times.push(-last + (last = performance.now())));
}
const mean = times.reduce((sum, each) => sum + each) / times.length;
times.sort((a, b) => a - b);
console.log(JSON.stringify({ entities: run.game.entities.all.size, mean, slowHundredth: times[Math.floor(0.99 * times.length)] }));

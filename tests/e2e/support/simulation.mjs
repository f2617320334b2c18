// Runs each line of stdin, a JSON string of code, on the simulation of one map, and answers with a line of JSON.
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { Run, takeCensus } from '../../../tools/simulation/load.mjs';

const AsyncFunction = (async () => {}).constructor;
let run;

for await (const line of createInterface({ input: process.stdin })) {
  const game = run?.game;
  const scope = {
    run,
    game,
    walker: game?.walker,
    takeCensus,
    open: async (path) => void (run = await Run.open(readFileSync(path))),
    /** By its name, or by its index in the map. */
    one: (key) => (typeof key === 'number' ? game.originals.get(key) : game.entities.first(key)),
    /** The inputs that have arrived, as [time, "receiver.input(value)"]. */
    events: () => run.cues.filter(({ kind }) => kind === 'event').map(({ time, receiver, input, value }) => [time, `${receiver}.${input}(${value})`]),
  };
  const answer = await new AsyncFunction(...Object.keys(scope), JSON.parse(line))(...Object.values(scope)).then(
    (value) => ({ value }),
    (error) => ({ error: error.stack }),
  );
  console.log(JSON.stringify(answer));
}

// Runs a material's proxies: steps that set its variables in each frame, from the time and from
// each other.
import type { Operand, Proxy } from '../format/document.ts';

export type Variables = Map<string, number[]>;

/** Those of a 4 by 4 matrix, the largest variable that a material can have. */
const MOST_COMPONENTS = 16;

/** Gives one component of an input. A single number stands for all components. */
type Read = (input: string, component?: number) => number;
type Step = (read: Read, time: number, random: () => number) => number;

const fraction = (value: number): number => value - Math.floor(value);
const clamp = (value: number, a: number, b: number): number =>
  Math.min(Math.max(value, Math.min(a, b)), Math.max(a, b));

/** These work on each component by itself. */
const STEPS: Record<string, Step | undefined> = {
  abs: (read) => Math.abs(read('a')),
  add: (read) => read('a') + read('b'),
  animatedTexture: (read, time) => Math.floor(time * read('rate')),
  clamp: (read) => clamp(read('a'), read('min'), read('max')),
  currentTime: (_, time) => time,
  divide: (read) => (read('b') === 0 ? read('a') : read('a') / read('b')),
  equals: (read) => read('a'),
  exponential: (read) =>
    clamp(read('scale') * Math.exp(read('a') + read('offset')), read('min'), read('max')),
  frac: (read) => read('a') % 1,
  gaussianNoise: (read, _, random) => {
    // Box and Muller's transform.
    const normal = Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
    return clamp(read('mean') + normal * read('halfWidth'), read('min'), read('max'));
  },
  int: (read) => Math.trunc(read('a')),
  lessOrEqual: (read) => read(read('a', 0) <= read('b', 0) ? 'then' : 'else'),
  linearRamp: (read, time) => read('initial') + read('rate') * time,
  multiply: (read) => read('a') * read('b'),
  selectFirstIfNonZero: (read) => read([0, 1, 2].some((i) => read('a', i) !== 0) ? 'a' : 'b'),
  sine: (read, time) => {
    const wave = Math.sin((2 * Math.PI * (time - read('offset'))) / (read('period') || 1));
    return read('min') + (read('max') - read('min')) * (0.5 + 0.5 * wave);
  },
  subtract: (read) => read('a') - read('b'),
  uniformNoise: (read, _, random) => read('min') + (read('max') - read('min')) * random(),
  wrapMinMax: (read) => {
    const span = read('max') - read('min');
    return read('min') + (span > 0 ? span * fraction((read('a') - read('min')) / span) : 0);
  },
};

/** These give the two rows of a transform of texture coordinates. */
const TRANSFORMS: Record<string, ((read: Read, time: number) => number[]) | undefined> = {
  textureScroll: (read, time) => {
    const angle = (read('angle') * Math.PI) / 180;
    const [travel, scale] = [time * read('rate'), read('scale')];
    return [scale, 0, fraction(travel * Math.cos(angle)), 0, scale, fraction(travel * Math.sin(angle))];
  },
  textureTransform: (read) => {
    const angle = (read('angle') * Math.PI) / 180;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const rows = [
      [cos * read('scale', 0), -sin * read('scale', 1)],
      [sin * read('scale', 0), cos * read('scale', 1)],
    ];
    return rows.flatMap(([u, v], axis) => {
      const movedCentre = u * read('centre', 0) + v * read('centre', 1);
      return [u, v, read('centre', axis) - movedCentre + read('offset', axis)];
    });
  },
};

function valueOf(operand: Operand | undefined, variables: Variables): number[] {
  if (!operand || Array.isArray(operand)) return operand ?? [0];
  const value = variables.get(operand.variable) ?? [0];
  if (operand.component === undefined) return value;
  return [value.length === 1 ? value[0] : (value[operand.component] ?? 0)];
}

function resultOf(proxy: Proxy, variables: Variables, time: number, random: () => number): number[] | undefined {
  const inputs = new Map(
    Object.entries(proxy.inputs).map(([name, operand]) => [name, valueOf(operand, variables)]),
  );
  const readerOf = (usual: number): Read => (name, component = usual) => {
    const value = inputs.get(name) ?? [0];
    return value.length === 1 ? value[0] : (value[component] ?? 0);
  };
  const step = STEPS[proxy.kind];
  if (!step) return TRANSFORMS[proxy.kind]?.(readerOf(0), time);
  const length = Math.min(Math.max(1, ...[...inputs.values()].map((value) => value.length)), MOST_COMPONENTS);
  return Array.from({ length }, (_, component) => step(readerOf(component), time, random));
}

/** `random` gives numbers from 0 up to 1. A kind that is not known is passed over. */
export function runProxies(proxies: Proxy[], variables: Variables, time: number, random: () => number): void {
  for (const proxy of proxies) {
    const result = resultOf(proxy, variables, time, random);
    if (!result?.every(Number.isFinite)) continue;
    const { variable, component } = proxy.result;
    if (component === undefined) {
      variables.set(variable, result);
      continue;
    }
    const old = variables.get(variable) ?? [0];
    const changed = old.length === 1 ? [old[0], old[0], old[0]] : [...old];
    if (component < MOST_COMPONENTS) changed[component] = result[0];
    variables.set(variable, changed);
  }
}

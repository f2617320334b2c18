// The steps that set a particle up as it is born.
import { add, addScaled, distance, inverse, lerp, mix, moved, perAxis, scale, shareBetween, subtract, turned, unit, type Vec } from '../geometry.ts';
import { numberField, vectorField, type Particle } from './particle.ts';
import { noiseAt, turnedSpeed, within, type Change, type Steps } from './steps.ts';

interface Range<Value> {
  min: Value;
  max: Value;
}

interface Throw {
  point: number;
  leastSpeed: number;
  mostSpeed: number;
  localMin: Vec;
  localMax: Vec;
}

interface Sphere extends Throw {
  least: number;
  most: number;
  bias: Vec;
  absolute: Vec;
  isLocal: boolean;
  exponent: number;
}

interface Remap extends Range<number> {
  field: string;
  from: number;
  to: number;
  scales: boolean;
  onlyWithin: boolean;
}

interface Noise {
  timeScale: number;
  spaceScale: number;
}

function randomWay(random: () => number): Vec {
  const [z, angle] = [2 * random() - 1, 2 * Math.PI * random()];
  const across = Math.sqrt(1 - z * z);
  return [across * Math.cos(angle), across * Math.sin(angle), z];
}

function noiseOf({ position, birth }: Particle, { timeScale, spaceScale }: Noise, channel = 0): number {
  return noiseAt(perAxis((k) => position[k] * spaceScale + birth * timeScale + 37 * channel));
}

/** `isRepeated` is for an operator, which must not scale what it has scaled before. */
export function remapping(settings: Remap, input: (particle: Particle) => number, isRepeated = false): Change | undefined {
  const { from, to, min, max, scales, onlyWithin } = settings;
  const field = numberField(settings.field);
  const factor = isRepeated && scales && (field === 'radius' ? 'radiusScale' : field === 'alpha' ? 'alphaScale' : undefined);
  if (!field || factor === undefined) return undefined;
  return (particle) => {
    const value = input(particle);
    if (onlyWithin && (value < from || value > to)) return;
    const result = lerp(min, max, shareBetween(from, to, value));
    particle[factor || field] = scales ? particle[factor || field] * result : result;
  };
}

export const INITIALIZERS = {
  random({ field: name, min, max, base = 0, exponent = 1, flips = false }: Range<number> & { field: string; base?: number; exponent?: number; flips?: boolean }, { random }) {
    const field = numberField(name);
    return field && ((particle) => (particle[field] = (base + lerp(min, max, random() ** exponent)) * (flips && random() < 0.5 ? -1 : 1)));
  },
  randomWhole({ field: name, min, max }: Range<number> & { field: string }, { random }) {
    const field = numberField(name);
    return field && ((particle) => (particle[field] = min + Math.floor(random() * (max - min + 1))));
  },
  randomColor: ({ from, to }: { from: Vec; to: Vec }, { random }) => (particle) => (particle.color = mix(from, to, random())),
  flip: ({ share }: { share: number }, { random }) => (particle) => (particle.yaw += random() < share ? Math.PI : 0),
  lifetimeOfSequence: ({ framesPerSecond }: { framesPerSecond: number }, { definition }) => (particle) => {
    const frames = definition.look.sheet.find(({ number }) => number === particle.sequence)?.frames.length;
    if (frames && framesPerSecond > 0) particle.lifetime = frames / framesPerSecond;
  },
  dieOnImpact: (_: object, { world }) => (particle) => {
    particle.lifetime *= world.trace(particle.position, scale(particle.velocity, particle.lifetime))?.share ?? 1;
  },

  sphere: (settings: Sphere, system) => (particle) => {
    const { random } = system;
    const point = system.point(settings.point);
    const drawn = randomWay(random);
    const biased = unit(perAxis((k) => (settings.absolute[k] ? Math.abs(drawn[k]) : drawn[k]) * settings.bias[k]));
    const way = settings.isLocal ? turned(point, biased) : biased;
    const speed = lerp(settings.leastSpeed, settings.mostSpeed, random() ** settings.exponent);
    particle.position = addScaled(point.origin, way, lerp(settings.least, settings.most, Math.cbrt(random())));
    particle.velocity = addScaled(turnedSpeed(point, within(settings.localMin, settings.localMax, random)), way, speed);
  },
  box: ({ point, min, max }: Range<Vec> & { point: number }, system) => (particle) => {
    particle.position = add(system.point(point).origin, within(min, max, system.random));
  },
  /** Above the viewer, within a box around control point 0. One that falls outside the box is not born. */
  nearViewer: ({ min, max, reach }: Range<Vec> & { reach: number }, system) => (particle) => {
    const { origin } = system.point(0);
    const viewer = subtract(system.world.viewer, origin);
    const [x, y, z] = add(viewer, within([-reach, -reach, reach / 4], [reach, reach, reach * 0.75], system.random));
    particle.position = add(origin, [x, y, Math.min(z, max[2])]);
    // Indoors, the way up to the top of the box is not clear.
    const isInside = x >= min[0] && x <= max[0] && y >= min[1] && y <= max[1] && z >= min[2];
    particle.isDead = !isInside || system.world.trace(particle.position, [0, 0, Math.max(max[2] - z - 64, 0)]) !== undefined;
  },
  offset: ({ point, min, max, isLocal, byRadius }: Range<Vec> & { point: number; isLocal: boolean; byRadius: boolean }, system) => (particle) => {
    const offset = within(min, max, system.random);
    particle.position = addScaled(particle.position, isLocal ? turned(system.point(point), offset) : offset, byRadius ? particle.radius : 1);
  },
  warp: ({ point, min, max, seconds, start, reverses }: Range<Vec> & { point: number; seconds: number; start: number; reverses: boolean }, system) => (particle) => {
    const share = shareBetween(start, start + seconds, particle.birth);
    const stretch = seconds > 0 ? mix(min, max, reverses ? 1 - share : share) : within(min, max, system.random);
    const [frame, toFrame] = [system.point(point), inverse(system.point(point))];
    const [place, velocity] = [moved(toFrame, particle.position), turned(toFrame, particle.velocity)];
    particle.position = moved(frame, perAxis((k) => place[k] * stretch[k]));
    particle.velocity = turned(frame, perAxis((k) => velocity[k] * stretch[k]));
  },
  fromParent: ({ velocityShare }: { velocityShare: number }, { parent, random }) => (particle) => {
    const source = parent?.particles[Math.floor(random() * parent.particles.length)];
    particle.isDead = parent !== undefined && !source;
    if (source) Object.assign(particle, { position: source.position, velocity: scale(source.velocity, velocityShare) });
  },
  velocity: ({ point, leastSpeed, mostSpeed, localMin, localMax }: Throw, system) => (particle) => {
    const { random } = system;
    const thrown = addScaled(turnedSpeed(system.point(point), within(localMin, localMax, random)), randomWay(random), lerp(leastSpeed, mostSpeed, random()));
    particle.velocity = add(particle.velocity, thrown);
  },
  velocityNoise: (settings: Range<Vec> & Noise & { point: number; isLocal: boolean }, system) => (particle) => {
    const velocity = perAxis((k) => lerp(settings.min[k], settings.max[k], noiseOf(particle, settings, k)));
    particle.velocity = add(particle.velocity, settings.isLocal ? turned(system.point(settings.point), velocity) : velocity);
  },

  remap(settings: Remap & { input: string }) {
    const input = settings.input === 'birth' ? 'birth' : numberField(settings.input);
    return input && remapping(settings, (particle) => particle[input]);
  },
  remapDistance: (settings: Remap & { point: number }, system) => remapping(settings, ({ position }) => distance(position, system.point(settings.point).origin)),
  remapNoise(settings: Range<number> & Noise & { field: string }) {
    // Of all remaps, only this one states angles in degrees.
    const factor = settings.field === 'roll' || settings.field === 'rollSpeed' || settings.field === 'yaw' ? Math.PI / 180 : 1;
    const range = { from: 0, to: 1, min: settings.min * factor, max: settings.max * factor };
    return remapping({ ...range, field: settings.field, scales: false, onlyWithin: false }, (particle) => noiseOf(particle, settings));
  },
  remapPoint({ field: name, point, from, to, min, max, scales, offsets }: Range<Vec> & { field: string; point: number; from: Vec; to: Vec; scales: boolean; offsets: boolean }, system) {
    const field = vectorField(name);
    if (!field) return undefined;
    return (particle) => {
      const result = perAxis((k) => lerp(min[k], max[k], shareBetween(from[k], to[k], system.point(point).origin[k])));
      particle[field] = scales ? perAxis((k) => particle[field][k] * result[k]) : offsets ? add(particle[field], result) : result;
    };
  },
} satisfies Steps;

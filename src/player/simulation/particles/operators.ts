// The steps that change each particle in each tick.
import { add, addScaled, clamp, combined, cross, distance, dot, inverse, length, lerp, mix, moved, perAxis, scale, shareBetween, subtract, turned, unit, ZERO, type Vec } from '../geometry.ts';
import { INITIALIZERS, remapping } from './initializers.ts';
import { numberField, vectorField, type Particle } from './particle.ts';
import { biased, eased, within, type Steps } from './steps.ts';

/** The game's drag is the share of the velocity that is lost in this time. */
const DRAG_SECONDS = 1 / 30;
/** A particle that collides looks this far ahead at a time. */
const SECONDS_AHEAD = 0.15;

interface Fade {
  least: number;
  most: number;
  exponent: number;
  byLife: boolean;
}

interface Oscillation<Value> {
  field: string;
  leastRate: Value;
  mostRate: Value;
  leastFrequency: Value;
  mostFrequency: Value;
  byLife: boolean;
  timesByLife: boolean;
  leastStart: number;
  mostStart: number;
  leastEnd: number;
  mostEnd: number;
  multiplier: number;
  phase: number;
}

type Points = Record<`point${1 | 2 | 3 | 4 | ''}`, number> & Record<`place${1 | 2 | 3 | 4}`, Vec> & { inWorld: boolean };

/** In seconds. */
function lengthOfFade(particle: Particle, { least, most, exponent, byLife }: Fade, salt: number): number {
  return lerp(least, most, particle.chance(salt) ** exponent) * (byLife ? particle.lifetime : 1);
}

/** How fast one number changes now. `pick` takes that number's part of a setting. */
function swingOf<Value>(particle: Particle, settings: Oscillation<Value>, pick: (value: Value) => number, salt: number): number {
  const now = settings.timesByLife ? particle.life : particle.age;
  const start = lerp(settings.leastStart, settings.mostStart, particle.chance(5));
  if (now < start || now > lerp(settings.leastEnd, settings.mostEnd, particle.chance(6))) return 0;
  const rate = lerp(pick(settings.leastRate), pick(settings.mostRate), particle.chance(salt));
  const frequency = lerp(pick(settings.leastFrequency), pick(settings.mostFrequency), particle.chance(salt + 1));
  const cycles = frequency * (settings.byLife ? particle.life : particle.birth + particle.age);
  return rate * Math.sin(Math.PI * (settings.multiplier * cycles + settings.phase));
}

export const OPERATORS = {
  decay: () => (particle) => (particle.isDead ||= particle.life >= 1),
  decayWhenSlow: ({ speed }: { speed: number }) => (particle) => (particle.isDead ||= particle.age > 0.1 && length(particle.velocity) <= speed),
  scaleRadius: ({ start, end, from, to, eases, bias }: { start: number; end: number; from: number; to: number; eases: boolean; bias: number }) => (particle) => {
    if (particle.life < start) return;
    const share = shareBetween(start, end, particle.life);
    particle.radiusScale = lerp(from, to, eases ? eased(share) : biased(share, bias));
  },
  fadeIn: (settings: Fade) => (particle) => (particle.alphaScale *= eased(shareBetween(0, lengthOfFade(particle, settings, 1), particle.age))),
  fadeOut: (settings: Fade & { eases: boolean; bias: number }) => (particle) => {
    const share = shareBetween(particle.lifetime - lengthOfFade(particle, settings, 2), particle.lifetime, particle.age);
    particle.alphaScale *= 1 - (settings.eases ? eased(share) : biased(share, settings.bias));
  },
  fadeAndDecay: ({ from, to, inStart, inEnd, outStart, outEnd }: Record<'from' | 'to' | 'inStart' | 'inEnd' | 'outStart' | 'outEnd', number>) => (particle) => {
    const { life } = particle;
    particle.alphaScale *= lerp(from, 1, eased(shareBetween(inStart, inEnd, life))) * lerp(1, to, eased(shareBetween(outStart, outEnd, life)));
    particle.isDead ||= life >= 1;
  },
  swell: ({ risePower, fallPower }: { risePower: number; fallPower: number }) => (particle) => {
    particle.alphaScale *= Math.sin(Math.PI * clamp(particle.life, 0, 1)) ** (particle.life < 0.5 ? risePower : fallPower);
  },
  fadeWithDistance: (settings: { distance: number }, { world }) => (particle) => {
    particle.alphaScale *= Math.max(1 - distance(particle.position, world.viewer) / settings.distance, 0);
  },
  fadeColor: ({ color, start, end, eases }: { color: Vec; start: number; end: number; eases: boolean }) => (particle) => {
    const share = shareBetween(start, end, particle.life);
    if (share > 0) particle.shownColor = mix(particle.color, color, eases ? eased(share) : share);
  },
  spin: ({ rate, leastRate, stop }: { rate: number; leastRate: number; stop: number }) => (particle, seconds) => {
    const slowed = Math.abs(rate) * (stop > 0 ? Math.max(1 - particle.life / stop, 0) : 1);
    // Real files have rates of a few "degrees", which the game turns by 2 pi times over.
    particle.roll += Math.sign(rate) * Math.max(slowed, leastRate) * 2 * Math.PI * seconds;
  },
  turn: () => (particle, seconds) => (particle.roll += particle.rollSpeed * seconds),
  oscillate(settings: Oscillation<number>) {
    const field = numberField(settings.field);
    return field && ((particle, seconds) => (particle[field] += swingOf(particle, settings, (value) => value, 7) * seconds));
  },
  oscillateVector(settings: Oscillation<Vec>) {
    const field = vectorField(settings.field);
    if (!field) return undefined;
    return (particle, seconds) => {
      const swing = perAxis((k) => swingOf(particle, settings, (value) => value[k], 9 + 2 * k));
      particle[field] = addScaled(particle[field], swing, seconds);
    };
  },

  move: ({ gravity, drag }: { gravity: Vec; drag: number }) => (particle, seconds) => {
    const kept = drag === 0 ? particle.velocity : scale(particle.velocity, Math.max(1 - drag, 0) ** (seconds / DRAG_SECONDS));
    particle.velocity = addScaled(kept, gravity, seconds);
    particle.position = addScaled(particle.position, particle.velocity, seconds);
  },
  limitSpeed: ({ speed }: { speed: number }) => (particle) => length(particle.velocity) > speed && (particle.velocity = scale(unit(particle.velocity), speed)),
  follow: (settings: Record<'point' | 'leastStart' | 'mostStart' | 'leastEnd' | 'mostEnd', number> & { turns: boolean }, system) => (particle) => {
    const [now, before] = [system.point(settings.point), system.earlierPoint(settings.point)];
    if (now === before || particle.age === 0) return;
    const start = lerp(settings.leastStart, settings.mostStart, particle.chance(3));
    const grip = 1 - shareBetween(start, lerp(settings.leastEnd, settings.mostEnd, particle.chance(4)), particle.life);
    const carried = settings.turns ? moved(combined(now, inverse(before)), particle.position) : add(particle.position, subtract(now.origin, before.origin));
    particle.position = mix(particle.position, carried, grip);
  },
  setPoints(settings: Points, system) {
    system.beforeEachStep.push(() => {
      const base = system.point(settings.point);
      for (const n of [1, 2, 3, 4] as const) {
        const place = settings[`place${n}`];
        system.setPoint(settings[`point${n}`], { axes: base.axes, origin: settings.inWorld ? place : moved(base, place) });
      }
    });
    return undefined;
  },
  randomForce: ({ min, max }: { min: Vec; max: Vec }, { random }) => (particle, seconds) => {
    particle.velocity = addScaled(particle.velocity, within(min, max, random), seconds);
  },
  twist: ({ force, axis, isLocal }: { force: number; axis: Vec; isLocal: boolean }, system) => (particle, seconds) => {
    const point = system.point(0);
    // Its own axes are right, forward and up.
    const around = isLocal ? turned(point, [axis[1], -axis[0], axis[2]]) : axis;
    particle.velocity = addScaled(particle.velocity, unit(cross(subtract(particle.position, point.origin), around)), force * seconds);
  },
  pull: ({ force, falloff, point }: { force: number; falloff: number; point: number }, system) => (particle, seconds) => {
    const way = subtract(system.point(point).origin, particle.position);
    particle.velocity = addScaled(particle.velocity, unit(way), (force * seconds) / Math.max(length(way), 1) ** falloff);
  },
  collide: ({ bounce, slide, kills }: { bounce: number; slide: number; kills: boolean }, { world }) => (particle, seconds) => {
    const { position, velocity, wall } = particle;
    const depth = wall ? wall.distance - dot(wall.normal, position) : 0;
    if (wall && depth > 0) {
      const into = Math.min(dot(velocity, wall.normal), 0);
      const along = addScaled(velocity, wall.normal, -into);
      particle.position = addScaled(position, wall.normal, depth);
      particle.velocity = bounce + slide === 0 ? ZERO : addScaled(scale(along, Math.min(bounce + slide, 1)), wall.normal, -into * bounce);
      particle.isDead ||= kills;
    } else if (particle.age >= particle.lookedUntil && world.canTrace) {
      const [from, move] = [addScaled(position, velocity, -seconds), scale(velocity, 2 * SECONDS_AHEAD)];
      const hit = world.trace(from, move);
      particle.wall = hit && { normal: hit.normal, distance: dot(hit.normal, addScaled(from, move, hit.share)) };
      particle.lookedUntil = particle.age + SECONDS_AHEAD;
    }
  },

  remapDistance: (settings: Parameters<typeof INITIALIZERS.remapDistance>[0], system) =>
    remapping(settings, ({ position }) => distance(position, system.point(settings.point).origin), true),
  remapNoise: INITIALIZERS.remapNoise,
  remapPoint: (settings: Parameters<typeof INITIALIZERS.remapPoint>[0], system) =>
    settings.scales || settings.offsets ? undefined : INITIALIZERS.remapPoint(settings, system),
} satisfies Steps;

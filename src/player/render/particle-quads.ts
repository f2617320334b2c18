// The quads that a system's renderers make of its particles, in the map's own axes.
import type { ParticleStep } from '../format/gameplay.ts';
import { addScaled, clamp, cross, distance, length, scale, subtract, unit, UP, type Vec } from '../simulation/geometry.ts';
import type { Particle } from '../simulation/particles/particle.ts';
import type { ParticleSystem } from '../simulation/particles/system.ts';

/** Left, top, right and bottom, in texture coordinates. */
type Rectangle = readonly number[];

const WHOLE: Rectangle = [0, 0, 1, 1];

export interface Frames {
  first: Rectangle;
  next: Rectangle;
  /** How much of the next shows. */
  share: number;
}

export interface Quad {
  particle: Particle;
  /** Top left, top right, bottom right, bottom left. */
  corners: Vec[];
  frames: Frames;
  second: Rectangle;
}

export interface Viewer {
  eye: Vec;
  right: Vec;
  up: Vec;
}

interface Renderer extends ParticleStep {
  rate: number;
  fitsLifetime?: boolean;
  rateIsFrames?: boolean;
  orientation: number;
  fadeIn: number;
  least: number;
  most: number;
  texelSize: number;
  scrollRate: number;
}

function framesOf({ definition: { look } }: ParticleSystem, renderer: Renderer, particle: Particle, number: number): Frames {
  const sequence = look.sheet.find((each) => each.number === Math.floor(number)) ?? look.sheet[0];
  if (!sequence) return { first: WHOLE, next: WHOLE, share: 0 };
  const { frames, durations, loops } = sequence;
  const runs = renderer.fitsLifetime ? particle.life : (particle.age * renderer.rate) / (renderer.rateIsFrames ? frames.length : 1);
  let left = (loops ? runs % 1 : Math.min(runs, 1)) * durations.reduce((sum, each) => sum + each);
  let index = 0;
  for (; index < frames.length - 1 && left >= durations[index]; index++) left -= durations[index];
  const next = frames[index + 1] ?? frames[loops ? 0 : index];
  return { first: frames[index], next, share: look.blendsFrames ? clamp(left / (durations[index] || 1), 0, 1) : 0 };
}

function radiusOf({ definition: { look } }: ParticleSystem, particle: Particle, { eye }: Viewer): number {
  const away = distance(particle.position, eye);
  return clamp(particle.radius * particle.radiusScale, look.screenSize[0] * away, look.screenSize[1] * away);
}

function strip(top: Vec, topAcross: Vec, bottom: Vec, bottomAcross = topAcross): Vec[] {
  return [subtract(top, topAcross), addScaled(top, topAcross, 1), addScaled(bottom, bottomAcross, 1), subtract(bottom, bottomAcross)];
}

/** Orientation 0 faces the screen, 1 stands upright, and 2 lies flat. */
function spriteCorners(particle: Particle, radius: number, orientation: number, viewer: Viewer): Vec[] {
  const [right, up]: Vec[] =
    orientation === 0 ? [viewer.right, viewer.up]
    : orientation === 1 ? [unit(cross(subtract(particle.position, viewer.eye), UP)), UP]
    : [[0, -1, 0], [1, 0, 0]];
  const [cos, sin] = [Math.cos(particle.roll) * radius, Math.sin(particle.roll) * radius];
  const across = scale(addScaled(scale(right, cos), up, sin), Math.cos(particle.yaw));
  const along = addScaled(scale(up, cos), right, -sin);
  return strip(addScaled(particle.position, along, 1), across, subtract(particle.position, along));
}

function trailCorners(particle: Particle, radius: number, { fadeIn, least, most }: Renderer, { eye }: Viewer): Vec[] {
  const grown = fadeIn > 0 ? Math.min(particle.age / fadeIn, 1) : 1;
  const reach = clamp(length(particle.velocity) * particle.trailLength * grown, least, most);
  const across = scale(unit(cross(subtract(particle.position, eye), particle.velocity)), Math.min(radius, reach));
  return strip(particle.position, across, addScaled(particle.position, unit(particle.velocity), -reach));
}

/** One ribbon through all particles, in the order of their birth. */
function ropeQuads(system: ParticleSystem, { texelSize, scrollRate }: Renderer, viewer: Viewer): Quad[] {
  const TEXELS_IN_REPEAT = 128;
  const { particles } = system;
  const acrosses = particles.map((particle, i) => {
    const way = subtract((particles[i + 1] ?? particle).position, (particles[i - 1] ?? particle).position);
    return scale(unit(cross(subtract(particle.position, viewer.eye), way)), radiusOf(system, particle, viewer));
  });
  let v = (system.time * scrollRate) / TEXELS_IN_REPEAT;
  return particles.slice(1).map((particle, i) => {
    const first = [0, v, 1, (v += distance(particle.position, particles[i].position) / (texelSize || 1) / TEXELS_IN_REPEAT)];
    const corners = strip(particles[i].position, acrosses[i], particle.position, acrosses[i + 1]);
    return { particle, corners, frames: { first, next: first, share: 0 }, second: first };
  });
}

export function quadsOf(system: ParticleSystem, viewer: Viewer): Quad[] {
  return (system.definition.renderers as Renderer[]).flatMap((renderer) => {
    if (renderer.kind === 'rope') return ropeQuads(system, renderer, viewer);
    return system.particles.map((particle) => {
      const radius = radiusOf(system, particle, viewer);
      const corners = renderer.kind === 'trails' ? trailCorners(particle, radius, renderer, viewer) : spriteCorners(particle, radius, renderer.orientation, viewer);
      const frames = framesOf(system, renderer, particle, particle.sequence);
      const second = system.definition.look.hasSecondSequence ? framesOf(system, renderer, particle, particle.secondSequence).first : frames.first;
      return { particle, corners, frames, second };
    });
  });
}

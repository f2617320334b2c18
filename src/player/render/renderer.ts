// Draws a frame in the game's order: the sky, the 3D skybox, the solid world, then what is clear.
import * as THREE from 'three';
import type { Drawable } from './drawable.ts';
import { NO_HEIGHT } from './frame-uniforms.ts';
import { Pass } from './passes.ts';
import { ScreenPasses, type WeightedTable } from './screen-passes.ts';
import { QUALITIES, type Settings } from './settings.ts';
import type { World } from './world.ts';

/** The near and far planes, in map units. */
const WORLD_PLANES = [4, 200_000] as const;
const MODEL_PLANES = [0.5, 50_000] as const;
const SKYBOX_PLANES = [32, 4_000_000] as const;
const BACKGROUND = new THREE.Color(0x1b1e24);

const isShown = ({ mesh, pass }: Drawable): boolean => mesh.layers.isEnabled(pass);

function frameTarget(samples: number): THREE.WebGLRenderTarget {
  // In sRGB, as the game's frame is. The GPU then blends in linear light.
  return new THREE.WebGLRenderTarget(1, 1, { samples, colorSpace: THREE.SRGBColorSpace, depthTexture: new THREE.DepthTexture(1, 1) });
}

/** The strongest four at this point. Their weights add up to 1 or less. */
function colorTablesAt(world: World, eye: THREE.Vector3): WeightedTable[] {
  const { file } = world;
  const all = file.environment.colorCorrections.flatMap(({ origin, falloff, weight }, i) => {
    const distance = file.point(origin).distanceTo(eye) / file.unit;
    const faded = falloff ? THREE.MathUtils.clamp(THREE.MathUtils.inverseLerp(...falloff, distance), 0, 1) : 0;
    const table = world.colorTables[i];
    return table ? [{ table, weight: weight * (1 - faded) }] : [];
  });
  const strongest = all.sort((a, b) => b.weight - a.weight).slice(0, 4);
  const sum = Math.max(strongest.reduce((total, { weight }) => total + weight, 0), 1);
  return strongest.map(({ table, weight }) => ({ table, weight: weight / sum }));
}

/** That of the nearest water that mirrors and lies below the eye. */
function mirrorHeightFor(world: World, eye: THREE.Vector3): number | undefined {
  let nearest: THREE.Box3 | undefined;
  for (const drawable of world.drawables) {
    if (!drawable.state.has('mirrors') || !isShown(drawable)) continue;
    for (const box of world.culling.shownBoxes.get(drawable) ?? []) {
      const isNearer = !nearest || box.distanceToPoint(eye) < nearest.distanceToPoint(eye);
      if (box.max.y < eye.y && isNearer) nearest = box;
    }
  }
  return nearest?.max.y;
}

export class Renderer {
  /** How many primitives the last frame drew, without its sprites and the mirror. */
  drawnPrimitives = 0;
  private readonly gl: THREE.WebGLRenderer;
  private readonly screen: ScreenPasses;
  private readonly mirror = frameTarget(0);
  private frame = frameTarget(0);

  /** Throws if the browser cannot draw what the player needs. */
  constructor(
    canvas: HTMLCanvasElement,
    private readonly settings: Settings,
  ) {
    const context = canvas.getContext('webgl2', { alpha: false, depth: false, antialias: false, powerPreference: 'high-performance' });
    if (!context) throw new Error('This page needs WebGL 2, which this browser lacks or has turned off.');
    if (!context.getExtension('EXT_color_buffer_float') && !context.getExtension('EXT_color_buffer_half_float')) {
      throw new Error('This graphics chip cannot draw into floating-point images, which the light needs.');
    }
    this.gl = new THREE.WebGLRenderer({ canvas, context });
    this.gl.autoClear = false;
    this.screen = new ScreenPasses(this.gl);
  }

  /** In CSS pixels. Call it when the quality has changed, too. */
  setSize(width: number, height: number): void {
    const { maxPixelRatio, samples } = QUALITIES[this.settings.quality];
    const ratio = Math.min(devicePixelRatio, maxPixelRatio);
    const [columns, rows] = [width, height].map((size) => Math.max(Math.round(size * ratio), 1));
    this.gl.setSize(columns, rows, false);
    this.frame.dispose();
    this.frame = frameTarget(samples);
    this.frame.setSize(columns, rows);
    this.mirror.setSize(Math.ceil(columns / 2), Math.ceil(rows / 2));
    this.screen.setSize(columns, rows);
  }

  /** Compiles all shaders, so that the first frames do not stall. */
  async prepare(world: World, camera: THREE.PerspectiveCamera): Promise<void> {
    this.gl.setRenderTarget(this.frame);
    if (this.gl.extensions.has('KHR_parallel_shader_compile')) await this.gl.compileAsync(world.scene, camera);
  }

  /** Whether the GPU has refused memory since the last call, or has stopped. */
  isOutOfMemory(): boolean {
    const context = this.gl.getContext();
    return context.getError() === context.OUT_OF_MEMORY || context.isContextLost();
  }

  /** `time` is in seconds. Without one, all is at rest. */
  draw(world: World, camera: THREE.PerspectiveCamera, time: number | undefined): void {
    const { settings, frame } = this;
    const { environment } = world.file;
    const adapts = settings.isOn('autoExposure') ? world.autoExposure : undefined;
    const { exposure, viewportSize, frameCopy } = world.frame.values;
    exposure.value = environment.fixedExposure ?? adapts?.value ?? 1;
    viewportSize.value.set(frame.width, frame.height);
    camera.aspect = frame.width / frame.height;
    this.setPlanes(world, camera, WORLD_PLANES);
    world.apply(settings);
    world.advanceTo(time ?? 0);
    world.lightmap?.update(this.gl, world.styles.update(time));
    world.culling.moveTo(settings.isOn('culling') ? camera.position : undefined);
    world.culling.lookThrough(camera);
    world.effects.update({ camera, time: time ?? 0, sees: (box) => world.culling.sees(box) });
    this.drawnPrimitives = world.drawables.filter(isShown).length;

    this.drawMirror(world, camera);
    this.drawSolids(world, camera, frame);
    const refracts = world.drawables.some((each) => each.state.has('refracts') && isShown(each));
    if (refracts || world.effects.needsFrameCopy) {
      frameCopy.value = this.screen.copyFrame(frame, camera.near / world.file.unit, camera.far / world.file.unit);
      this.gl.setRenderTarget(frame);
    }
    this.drawPass(world, camera, Pass.late);

    const bloomScale = world.autoExposure && settings.isOn('bloom') ? world.autoExposure.range.bloomScale : 0;
    this.screen.show(frame.texture, bloomScale, settings.isOn('colorCorrection') ? colorTablesAt(world, camera.position) : []);
  }

  /** Tells the map's auto exposure how bright the last frame was. */
  async meter(world: World): Promise<void> {
    const drawnAt = world.frame.values.exposure.value;
    world.autoExposure?.measure(await this.screen.measure(this.frame.texture), drawnAt);
  }

  private setPlanes(world: World, camera: THREE.PerspectiveCamera, planes: readonly [number, number]): void {
    [camera.near, camera.far] = (world.file.isModel ? MODEL_PLANES : planes).map((each) => each * world.file.unit);
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }

  private drawPass(world: World, camera: THREE.Camera, pass: number): void {
    camera.layers.set(pass);
    this.gl.render(world.scene, camera);
  }

  private drawSolids(world: World, camera: THREE.PerspectiveCamera, target: THREE.WebGLRenderTarget, clipAt = NO_HEIGHT): void {
    const [fog, skyboxFog] = this.settings.isOn('fog') ? [world.fog, world.file.environment.skyboxFog] : [];
    const { toLightSpace, clipHeight, showsRefraction } = world.frame.values;
    const [sky, skybox] = [world.group('sky'), world.group('skybox_3d')];
    this.gl.setRenderTarget(target);
    // three.js encodes the colour for the target that is set at the time.
    this.gl.setClearColor(BACKGROUND, 1);
    this.gl.clear();
    this.setPlanes(world, camera, SKYBOX_PLANES);
    world.frame.setFog(skyboxFog, camera);
    if (sky) {
      // The sky is infinitely far, so it goes along with the eye.
      for (const box of sky.children) box.position.copy(camera.position);
      sky.updateMatrixWorld(true);
      this.drawPass(world, camera, Pass.sky);
    }
    clipHeight.value = clipAt;
    if (skybox) {
      toLightSpace.value.copy(skybox.matrixWorld).invert();
      showsRefraction.value = false;
      this.drawPass(world, camera, Pass.skybox);
      showsRefraction.value = this.settings.isOn('refraction');
      this.gl.state.buffers.depth.setMask(true);
      this.gl.clearDepth();
    }
    this.setPlanes(world, camera, WORLD_PLANES);
    toLightSpace.value.identity();
    world.frame.setFog(fog, camera);
    this.drawPass(world, camera, Pass.solid);
    clipHeight.value = NO_HEIGHT;
  }

  /** The view from under the water. Its left and right are swapped, which the shader undoes. */
  private drawMirror(world: World, camera: THREE.PerspectiveCamera): void {
    const { mirrorHeight, mirrorImage } = world.frame.values;
    const isWanted = QUALITIES[this.settings.quality].mirrors && this.settings.isOn('reflections');
    const height = isWanted ? mirrorHeightFor(world, camera.position) : undefined;
    mirrorHeight.value = NO_HEIGHT;
    mirrorImage.value = null;
    if (height === undefined) return;
    const flipped = (vector: THREE.Vector3): THREE.Vector3 => vector.setY(-vector.y);
    const below = camera.clone();
    below.position.y = 2 * height - camera.position.y;
    below.up = flipped(new THREE.Vector3().setFromMatrixColumn(camera.matrixWorld, 1));
    below.lookAt(flipped(camera.getWorldDirection(new THREE.Vector3())).add(below.position));
    below.updateMatrixWorld();
    world.culling.lookThrough(below);
    this.drawSolids(world, below, this.mirror, height);
    world.culling.lookThrough(camera);
    mirrorHeight.value = height;
    mirrorImage.value = this.mirror.texture;
  }
}

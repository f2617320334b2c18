// The passes over a finished frame: its copy for water, metering, bloom and colour correction.
import * as THREE from 'three';
import { FullScreenQuad } from 'three/addons/postprocessing/Pass.js';
import common from '../shaders/common.glsl';
import fragment from '../shaders/screen.fragment.glsl';

const METER_SIZE = [64, 36] as const;
/** Bloom is made at a quarter of a frame of this height, so that it spreads alike on any screen. */
const BLOOM_HEIGHT = 270;

const VERTEX_SHADER = 'varying vec2 vUv; void main() { vUv = uv; gl_Position = vec4(position.xy, 0.0, 1.0); }';

export interface WeightedTable {
  table: THREE.Texture;
  weight: number;
}

const plainTarget = (options: THREE.RenderTargetOptions = {}): THREE.WebGLRenderTarget =>
  new THREE.WebGLRenderTarget(1, 1, { depthBuffer: false, ...options });

export class ScreenPasses {
  private readonly copy = plainTarget({ type: THREE.HalfFloatType });
  private readonly meter = plainTarget();
  private readonly blooms = [plainTarget(), plainTarget()];
  private readonly quad = new FullScreenQuad();
  private readonly materials = new Map<string, THREE.ShaderMaterial>();
  private readonly uniforms = {
    source: { value: null as THREE.Texture | null },
    depthMap: { value: null as THREE.Texture | null },
    planes: { value: new THREE.Vector2() },
    viewportSize: { value: new THREE.Vector2() },
    texelStep: { value: new THREE.Vector2() },
    bloom: { value: null as THREE.Texture | null },
    bloomScale: { value: 0 },
    colorTables: { value: [] as (THREE.Texture | null)[] },
    tableWeights: { value: [0, 0, 0, 0] },
  };

  constructor(private readonly renderer: THREE.WebGLRenderer) {
    this.meter.setSize(...METER_SIZE);
  }

  setSize(width: number, height: number): void {
    this.uniforms.viewportSize.value.set(width, height);
    this.copy.setSize(width, height);
    const shrinking = Math.max(4, height / BLOOM_HEIGHT);
    for (const target of this.blooms) target.setSize(Math.ceil(width / shrinking), Math.ceil(height / shrinking));
  }

  /** The frame's colours, with its depth in their alpha. `near` and `far` are in map units. */
  copyFrame(frame: THREE.WebGLRenderTarget, near: number, far: number): THREE.Texture {
    this.uniforms.depthMap.value = frame.depthTexture;
    this.uniforms.planes.value.set(near, far);
    this.run('copy', frame.texture, this.copy);
    return this.copy.texture;
  }

  /** Samples of the frame's linear luminance. */
  async measure(frame: THREE.Texture): Promise<number[]> {
    this.run('meter', frame, this.meter);
    const pixels = new Uint8Array(4 * METER_SIZE[0] * METER_SIZE[1]);
    await this.renderer.readRenderTargetPixelsAsync(this.meter, 0, 0, ...METER_SIZE, pixels);
    return Array.from({ length: pixels.length / 4 }, (_, i) => (pixels[4 * i] / 255) ** 2);
  }

  /** Puts the frame on the screen. It takes up to four tables. */
  show(frame: THREE.Texture, bloomScale: number, tables: WeightedTable[]): void {
    const { uniforms } = this;
    uniforms.bloomScale.value = bloomScale;
    uniforms.bloom.value = bloomScale > 0 ? this.bloomOf(frame) : null;
    uniforms.colorTables.value = [0, 1, 2, 3].map((i) => tables[i]?.table ?? null);
    uniforms.tableWeights.value = [0, 1, 2, 3].map((i) => tables[i]?.weight ?? 0);
    this.run('show', frame, null);
  }

  private bloomOf(frame: THREE.Texture): THREE.Texture {
    const [first, second] = this.blooms;
    this.run('bright', frame, first);
    this.uniforms.texelStep.value.set(1 / first.width, 0);
    this.run('blur', first.texture, second);
    this.uniforms.texelStep.value.set(0, 1 / first.height);
    this.run('blur', second.texture, first);
    return first.texture;
  }

  private run(pass: string, source: THREE.Texture, target: THREE.WebGLRenderTarget | null): void {
    const material =
      this.materials.get(pass) ??
      new THREE.ShaderMaterial({
        defines: { [`PASS_${pass}`]: true },
        uniforms: this.uniforms,
        vertexShader: VERTEX_SHADER,
        fragmentShader: `${common}\n${fragment}`,
        depthTest: false,
      });
    this.materials.set(pass, material);
    this.uniforms.source.value = source;
    this.quad.material = material;
    this.renderer.setRenderTarget(target);
    this.quad.render(this.renderer);
  }
}

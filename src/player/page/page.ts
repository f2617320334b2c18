// The page around the player: loading, messages, the panel, and files that are dropped on it.
import type * as THREE from 'three';
import { Player } from '../player.ts';
import { Controls } from './controls.ts';
import { byId, element } from './dom.ts';
import { readEmbeddedFile } from './embedded-file.ts';
import { fillPanel } from './panel.ts';
import { identify } from './picking.ts';
import { followLink, linkOf } from './view-link.ts';

const OUT_OF_MEMORY =
  'The graphics chip has run out of memory or stopped. Reload the page, or convert the map with a smaller --texture-budget.';
const LONGEST_STEP = 0.1;
/** Browsers limit how often the address may change. In milliseconds. */
const LINK_INTERVAL = 500;

const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** `progress` is a share, or undefined if it is not known. An error has no bar. */
export function showCover(state: 'loading' | 'error', text: string, progress?: number): void {
  document.body.dataset.state = state;
  byId('message').textContent = text;
  const bar = byId<HTMLProgressElement>('progress');
  if (progress === undefined) bar.removeAttribute('value');
  else bar.value = progress;
}

function showStick(places?: THREE.Vector2[]): void {
  for (const [i, id] of ['stick', 'knob'].entries()) {
    byId(id).hidden = !places;
    if (places) byId(id).style.translate = `${places[i].x}px ${places[i].y}px`;
  }
}

export class Page {
  readonly player: Player;
  private readonly canvas = byId<HTMLCanvasElement>('view');
  private readonly controls: Controls;
  private lastFrame = 0;
  private lastLinked = 0;
  private link = '';
  private isStopped = false;

  /** Throws if the browser cannot draw. */
  constructor() {
    this.player = new Player(this.canvas);
    if (matchMedia('(pointer: coarse)').matches) this.player.settings.quality = 'medium';
    this.controls = new Controls(this.canvas, this.player, { click: (point) => this.inspect(point), stick: showStick });
    this.resize();
    this.listen();
  }

  /** Shows the file that the page holds, or else the one that tools/viewer serves beside it. */
  async openOwnFile(): Promise<void> {
    const name = document.title;
    const { file, imagePrefix } = document.body.dataset;
    await this.open(name, imagePrefix, async () => {
      const bytes = file
        ? await (await fetch(file)).arrayBuffer()
        : await readEmbeddedFile((share) => showCover('loading', 'Loading', share));
      if (!bytes) throw new Error('the page holds no map');
      return bytes;
    });
    followLink(this.player, location.hash);
    this.link = linkOf(this.player);
  }

  run(): void {
    requestAnimationFrame((now) => {
      if (this.isStopped) return;
      this.run();
      const seconds = Math.min((now - this.lastFrame) / 1000, LONGEST_STEP);
      this.lastFrame = now;
      this.controls.step(seconds);
      this.player.step(seconds);
      if (!this.controls.isBusy && now - this.lastLinked > LINK_INTERVAL) this.updateLink(now);
    });
  }

  /** Ends the drawing of frames, for good. */
  stop(): void {
    this.isStopped = true;
  }

  private async open(name: string, imagePrefix: string | undefined, read: () => Promise<ArrayBuffer>): Promise<void> {
    const earlier = this.player.world;
    byId('cover-title').textContent = name;
    showCover('loading', 'Loading');
    try {
      const bytes = await read();
      showCover('loading', 'Preparing');
      const world = await this.player.show(bytes, imagePrefix);
      document.title = byId('title').textContent = name;
      document.body.dataset.kind = world.file.isModel ? 'model' : 'map';
      fillPanel(this.player, world, () => this.resize());
      byId('facts').hidden = true;
      this.player.step(0);
      if (this.player.renderer.isOutOfMemory()) return this.fail(OUT_OF_MEMORY);
      if (!this.isStopped) document.body.dataset.state = 'ready';
      this.canvas.focus();
    } catch (error) {
      const text = `Cannot show ${name}: ${messageOf(error)}.`;
      if (!earlier) return showCover('error', text);
      document.body.dataset.state = 'ready';
      this.showFacts([['Error', text]]);
    }
  }

  private fail(text: string): void {
    this.stop();
    showCover('error', text);
  }

  private resize(): void {
    this.player.renderer.setSize(innerWidth, innerHeight);
  }

  private updateLink(now: number): void {
    this.lastLinked = now;
    if (this.link === linkOf(this.player)) return;
    this.link = linkOf(this.player);
    history.replaceState(null, '', this.link);
  }

  private inspect(point: THREE.Vector2): void {
    const { world, camera } = this.player;
    if (world) this.showFacts(identify(world, camera, point));
  }

  private showFacts(facts: [string, string][]): void {
    byId('facts').hidden = facts.length === 0;
    byId('facts').replaceChildren(...facts.flatMap(([label, value]) => [element('dt', {}, label), element('dd', {}, value)]));
  }

  private openChosen(file: File | undefined): void {
    if (file) void this.open(file.name, undefined, () => file.arrayBuffer());
  }

  private async copyLink(): Promise<void> {
    this.updateLink(performance.now());
    const address = new URL(linkOf(this.player), location.href).href;
    const isCopied = await navigator.clipboard?.writeText(address).then(() => true, () => false);
    this.showFacts([[isCopied ? 'Copied' : 'Link', address]]);
  }

  private togglePanel(isOpen: boolean): void {
    byId('panel').hidden = !isOpen;
    byId('panel-button').ariaExpanded = String(isOpen);
    if (isOpen) byId('panel').querySelector('select')?.focus();
    else this.canvas.focus();
  }

  private pressKey({ code, target, ctrlKey, metaKey, altKey }: KeyboardEvent): void {
    if (ctrlKey || metaKey || altKey) return;
    if (code === 'Escape') {
      this.showFacts([]);
      this.togglePanel(false);
    }
    if (target !== this.canvas) return;
    if (code === 'KeyM') this.togglePanel(byId('panel').hidden === true);
    if (code === 'KeyR') this.player.goToStart();
  }

  private listen(): void {
    addEventListener('resize', () => this.resize());
    addEventListener('hashchange', () => followLink(this.player, location.hash));
    addEventListener('keydown', (event) => this.pressKey(event));
    addEventListener('dragover', (event) => event.preventDefault());
    addEventListener('drop', (event) => {
      event.preventDefault();
      this.openChosen(event.dataTransfer?.files[0]);
    });
    this.canvas.addEventListener('webglcontextlost', () => this.fail(OUT_OF_MEMORY));
    const chooser = byId<HTMLInputElement>('chooser');
    chooser.onchange = () => this.openChosen(chooser.files?.[0]);
    byId('open-button').onclick = () => chooser.click();
    byId('link-button').onclick = () => this.copyLink();
    byId('panel-button').onclick = () => this.togglePanel(byId('panel').hidden === true);
  }
}

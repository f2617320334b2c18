// What a page has when it is part of a site: the way back, a small map, and the ways to other maps.
import type { Player } from '../player.ts';
import { add, clamp, subtract, ZERO } from '../simulation/geometry.ts';
import type { Cue } from '../simulation/logic/cues.ts';
import { byId } from './dom.ts';

interface ListedMap {
  name: string;
  page: string;
}

export class Site {
  private readonly root = document.body.dataset.site;
  /** The small map's left and top edges, and its side, in map units. */
  private readonly square = document.body.dataset.overviewSquare?.split(',').map(Number);
  private isLeaving = false;

  constructor(private readonly player: Player) {
    const { overview } = document.body.dataset;
    Object.assign(byId('back'), { hidden: !this.root, href: `${this.root}index.html` });
    if (!overview) return;
    const button = byId('small-map');
    button.hidden = false;
    button.onclick = () => {
      button.classList.toggle('large');
      byId('view').focus();
    };
    byId<HTMLImageElement>('overview').src = overview;
  }

  update(): void {
    const { world, camera } = this.player;
    if (!this.square || !world) return;
    const [left, top, side] = this.square;
    const [x, y] = world.file.inMap(camera.position);
    const percent = (units: number): string => `${clamp((100 * units) / side, 0, 100).toFixed(1)}%`;
    Object.assign(byId('you').style, { left: percent(x - left), top: percent(top - y), rotate: `${(-camera.rotation.y).toFixed(2)}rad` });
  }

  take(cue: Cue): void {
    if (cue.kind === 'levelChange' && this.root && !this.isLeaving) void this.leaveFor(cue.map, cue.landmark);
  }

  /** If the address names a landmark, the visitor stands by it as he did in the map before. */
  arrive(): void {
    const parameters = new URLSearchParams(location.hash.slice(1));
    const game = this.player.session?.game;
    const landmark = game?.entities.first(parameters.get('landmark') ?? '');
    const numbers = parameters.get('offset')?.split(',').map(Number);
    if (!game || !landmark || numbers?.length !== 5 || !numbers.every(Number.isFinite)) return;
    const [x, y, z, pitch, yaw] = numbers;
    game.player.isWalking = true;
    game.player.teleport(add(landmark.position, [x, y, z]), [pitch, yaw, 0]);
    if (!game.walker.fits()) game.player.spawn();
  }

  private async leaveFor(map: string, landmarkName: string): Promise<void> {
    const game = this.player.session?.game;
    if (!game) return;
    const { feet, pitch, yaw } = game.walker;
    const landmark = game.entities.first(landmarkName);
    const offset = [...subtract(feet, landmark?.position ?? ZERO), pitch, yaw].map((value) => value.toFixed(1)).join(',');
    this.isLeaving = true;
    const listed: ListedMap[] = await fetch(`${this.root}maps.json`).then((answer) => answer.json()).catch(() => []);
    const next = listed.find(({ name }) => name.toLowerCase() === map.toLowerCase());
    this.isLeaving = false;
    if (next) location.assign(`${this.root}${next.page}${landmark ? `#${new URLSearchParams({ landmark: landmarkName, offset })}` : ''}`);
  }
}

import { statedLengthOf } from '../format/checks.ts';

/** Fetches a GLB. `report` takes the share that has arrived, by the length that its header states. */
export async function download(address: string, report: (share: number) => void): Promise<ArrayBuffer> {
  if (location.protocol === 'file:') throw new Error('the pages of a site open only through a web server');
  const answer = await fetch(address);
  if (!answer.ok || !answer.body) throw new Error(`the server answered ${answer.status}`);
  const parts: Uint8Array<ArrayBuffer>[] = [];
  let arrived = 0;
  for (const reader = answer.body.getReader(); ; ) {
    const { value } = await reader.read();
    if (!value) return new Blob(parts).arrayBuffer();
    parts.push(value);
    arrived += value.length;
    const total = statedLengthOf(parts[0]);
    if (total > 0) report(arrived / total);
  }
}

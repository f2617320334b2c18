// A page holds its GLB in parts, each deflated and in Base64. They are unpacked as they arrive.
import { statedLengthOf } from '../format/checks.ts';
import { inflate } from '../format/inflate.ts';

const pause = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, 20));

async function unpack(part: Element): Promise<Uint8Array> {
  const text = atob(JSON.parse(part.textContent ?? ''));
  part.remove();
  const packed = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
  return new Uint8Array(await inflate(packed));
}

/** Nothing if the page holds no file. `report` takes the share that has arrived. */
export async function readEmbeddedFile(report: (share: number) => void): Promise<ArrayBuffer | undefined> {
  let file: Uint8Array<ArrayBuffer> | undefined;
  let filled = 0;
  for (;;) {
    const isLoading = document.readyState === 'loading';
    const part = document.querySelector('script.part');
    if (!part && !isLoading) break;
    // The last part so far may still be growing.
    if (!part || (isLoading && !part.nextSibling)) {
      await pause();
      continue;
    }
    const bytes = await unpack(part).catch(() => undefined);
    if (!bytes) throw new Error('the page is damaged or cut short');
    file ??= new Uint8Array(statedLengthOf(bytes));
    if (bytes.length === 0 || filled + bytes.length > file.length) throw new Error('the page is damaged');
    file.set(bytes, filled);
    filled += bytes.length;
    report(filled / file.length);
  }
  if (file && filled < file.length) throw new Error('the page is cut short');
  return file?.buffer;
}

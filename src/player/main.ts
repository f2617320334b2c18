import { showCover } from './page/cover.ts';
import { byId, element } from './page/dom.ts';
import styles from './page/page.css';
import markup from './page/page.html';
import { Page } from './page/page.ts';

declare global {
  interface Window {
    /** For scripts that drive the page, such as tools/viewer/screenshot.mjs. It settles when the map is shown. */
    mapPage: Promise<Page | undefined>;
  }
}

async function start(): Promise<Page | undefined> {
  document.head.append(element('style', {}, styles));
  document.body.insertAdjacentHTML('afterbegin', markup);
  byId('cover-title').textContent = document.title;
  let page: Page;
  try {
    page = new Page();
  } catch (error) {
    showCover('error', (error as Error).message);
    return undefined;
  }
  await page.openOwnFile();
  page.run();
  return page;
}

window.mapPage = start();

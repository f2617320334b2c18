// Runs each line of stdin, a JSON string of code, in one Chromium, and answers with a line of JSON.
import { createInterface } from 'node:readline';
import { launchChromium } from '../../../tools/viewer/browser.mjs';

const AsyncFunction = (async () => {}).constructor;
const browser = await launchChromium();
const tab = { problems: [] };

/** Closes the last page. `before` is code that runs before the page's own. */
async function open(address, options, before) {
  await tab.page?.context().close();
  const page = await (await browser.newContext(options)).newPage();
  // A site may ask for its own files.
  const site = new URL('.', address).href;
  page.setDefaultTimeout(120_000);
  Object.assign(tab, { page, problems: [] });
  page.on('pageerror', (error) => tab.problems.push(error.message));
  page.on('console', (message) => message.type() === 'error' && tab.problems.push(message.text()));
  page.on('request', (request) => /^(file|blob|data):/.test(request.url()) || request.url().startsWith(site) || tab.problems.push(request.url()));
  if (before) await page.addInitScript(before);
  await page.goto(address);
}

for await (const line of createInterface({ input: process.stdin })) {
  const answer = await new AsyncFunction('page', 'open', JSON.parse(line))(tab.page, open).then(
    (value) => ({ value }),
    (error) => ({ error: error.message }),
  );
  console.log(JSON.stringify({ ...answer, problems: tab.problems.splice(0) }));
}
await browser.close();

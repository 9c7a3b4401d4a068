import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, onTestFinished, test } from 'vitest';
import { ROOT } from '../../../.config/workspace.mjs';
import { launchChromium } from '../../../apps/browser-tests/test/chromium.js';
import { visit } from '../../../apps/browser-tests/test/players.js';
import { install, run, USER_ENV } from './user.js';

const scratch = inject('scratch');
const copyDemo = (...args: string[]) => run(scratch, 'npm', '--prefix', ROOT, 'run', 'copy-demo', '--', ...args);

/** Runs `npm start` until the test ends, and returns the address that it prints. */
function start(cwd: string): Promise<string> {
  // In a process group of its own, so that the server ends with npm.
  const npm = spawn('npm', ['start', '--', '--port', '0'], { cwd, env: USER_ENV, detached: true });
  const ended = once(npm, 'close');
  onTestFinished(async () => {
    if (npm.pid && npm.exitCode === null) process.kill(-npm.pid);
    await ended;
  });
  return new Promise((resolve, reject) => {
    let output = '';
    for (const stream of [npm.stdout, npm.stderr]) {
      stream.on('data', (text) => {
        output += text;
        const url = output.match(/racing at (\S+) /)?.[1];
        if (url) resolve(url);
      });
    }
    ended.then(() => reject(new Error(`npm start ended:\n${output}`)), reject);
  });
}

async function copyAndStart(engine: string): Promise<string> {
  const path = `my games/${engine}`;
  const folder = join(scratch, path);
  await copyDemo(engine, path);
  expect(readFileSync(join(folder, 'README.md'), 'utf8')).toMatch(new RegExp(`^# .* ${engine}`, 'i'));
  await install(folder);
  return start(folder);
}

// The copies differ only in their client, which the browser tests race where it stands. So one copy races here.
test.each(['babylon', 'phaser'])('the copy of the %s demo installs, starts and serves its page', async (engine) => {
  const url = await copyAndStart(engine);
  const page = await (await fetch(url)).text();
  expect(page).toMatch(new RegExp(`<title>.* ${engine}`, 'i'));
  const script = await fetch(new URL(page.match(/<script .*src="(.+?)"/)[1], url));
  expect(await script.text()).toContain('/socket');
});

test('the copy of the three demo installs, starts and races', async () => {
  const url = await copyAndStart('three');
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const { page, faults } = await visit(browser, `${url}?autopilot=1&countdown=1&bots=2`);
  const isRacing = () =>
    page.evaluate(() => {
      const { client, ghosts } = globalThis.race ?? {};
      const speeds = ghosts?.ids().map((id) => Math.hypot(...Object.values(ghosts.pose(id).velocity))) ?? [];
      return client?.car?.speed > 5 && speeds.length === 2 && speeds.every((speed) => speed > 5);
    });
  await expect.poll(async () => faults.length > 0 || (await isRacing())).toBe(true);
  expect(faults).toEqual([]);
  // The HUD's styles survive the bundler, and it links to no page that was left behind.
  expect(await page.locator('.hud').evaluate((hud) => getComputedStyle(hud).position)).not.toBe('static');
  expect(await page.locator('a[href]').allTextContents()).toEqual(['netcode.ts']);
});

test('it leaves a folder that is not empty, or a file, as it was', async () => {
  const folder = join(scratch, 'taken');
  mkdirSync(folder);
  writeFileSync(join(folder, '.notes'), 'mine');
  await expect(copyDemo('three', folder)).rejects.toThrow('is not empty');
  await expect(copyDemo('three', join(folder, '.notes'))).rejects.toThrow('is a file');
  expect(readdirSync(folder)).toEqual(['.notes']);
  expect(readFileSync(join(folder, '.notes'), 'utf8')).toBe('mine');
});

test('it names what is wrong with its arguments, and writes nothing', async () => {
  await expect(copyDemo('unity', 'unwritten')).rejects.toThrow('There is no demo for "unity"');
  await expect(copyDemo('three')).rejects.toThrow('Give an engine and a folder');
  await expect(copyDemo('three', join(ROOT, 'apps/unwritten'))).rejects.toThrow('outside the repository');
  expect([join(scratch, 'unwritten'), join(ROOT, 'apps/unwritten')].filter(existsSync)).toEqual([]);
});

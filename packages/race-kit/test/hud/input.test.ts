// @vitest-environment jsdom
import { expect, it, onTestFinished } from 'vitest';
import { find, mount, texts } from './page.js';

const IDLE = { steer: 0, throttle: 0, brake: 0 };

/** Returns whether the browser would still do its own thing with the key. */
const key = (type, code, more = {}) =>
  document.activeElement.dispatchEvent(new KeyboardEvent(type, { code, bubbles: true, cancelable: true, ...more }));

function touch(type, selector, pointerId = 1) {
  const event = new MouseEvent(type, { bubbles: true, buttons: type === 'pointerup' ? 0 : 1 });
  find(selector).dispatchEvent(Object.assign(event, { pointerId, pointerType: 'touch' }));
}

it('drives by arrows and WASD, and lets go on blur', () => {
  const { hud } = mount();
  for (const code of ['ArrowUp', 'KeyW', 'KeyA']) expect(key('keydown', code)).toBe(false);
  key('keyup', 'ArrowUp');
  expect(hud.controls()).toEqual({ steer: -1, throttle: 1, brake: 0 });
  key('keydown', 'ArrowRight');
  key('keydown', 'KeyS');
  expect(hud.controls()).toEqual({ steer: 0, throttle: 1, brake: 1 });
  window.dispatchEvent(new Event('blur'));
  expect(hud.controls()).toEqual(IDLE);
});

it('leaves shortcuts and text fields alone, and all keys once disposed', () => {
  const { hud } = mount();
  expect(key('keydown', 'KeyD', { ctrlKey: true })).toBe(true);
  const field = document.body.appendChild(document.createElement('input'));
  field.focus();
  expect(key('keydown', 'KeyW')).toBe(true);
  field.remove();
  hud.dispose();
  expect(key('keydown', 'KeyW')).toBe(true);
  expect([hud.controls(), find('.hud')]).toEqual([IDLE, null]);
});

it('takes the arrows back from a dragged slider, but not from one reached by Tab', () => {
  const { hud } = mount('?panel=1');
  touch('pointerdown', '[type=range]');
  find('[type=range]').focus();
  expect([key('keydown', 'ArrowLeft'), hud.controls().steer]).toEqual([false, -1]);
  key('keyup', 'ArrowLeft');
  key('keydown', 'Tab');
  find('[type=range]').focus();
  expect([key('keydown', 'ArrowLeft'), hud.controls().steer]).toEqual([true, 0]);
  key('keydown', 'Escape');
  expect([key('keydown', 'ArrowLeft'), hud.controls().steer]).toEqual([false, -1]);
});

it('follows two fingers, one of them sliding', () => {
  const { hud, show } = mount();
  expect(find('.hud-pad').hidden).toBe(true);
  touch('pointerdown', '[data-action=throttle]', 1);
  touch('pointerdown', '[data-action=left]', 2);
  show();
  expect([find('.hud-pad').hidden, hud.controls()]).toEqual([false, { steer: -1, throttle: 1, brake: 0 }]);
  touch('pointerleave', '[data-action=left]', 2);
  touch('pointerenter', '[data-action=right]', 2);
  touch('pointercancel', '[data-action=throttle]', 1);
  expect(hud.controls()).toEqual({ steer: 1, throttle: 0, brake: 0 });
});

it('reads a standard gamepad, past its dead zone', () => {
  const { hud } = mount();
  const pad = { mapping: 'standard', axes: [0.1], buttons: Array.from({ length: 16 }, () => ({ value: 0 })) };
  navigator.getGamepads = () => [null, { mapping: '', axes: [-1], buttons: [] }, pad];
  onTestFinished(() => delete navigator.getGamepads);
  expect(hud.controls()).toEqual(IDLE);
  pad.axes[0] = -0.575;
  pad.buttons[7].value = 0.4;
  expect(hud.controls()).toEqual({ steer: expect.closeTo(-0.5), throttle: 0.4, brake: 0 });
});

it('hints at the controls until the player has driven', () => {
  const { hud, show } = mount();
  expect(texts('.hud-hint')).toHaveLength(1);
  key('keydown', 'KeyW');
  hud.controls();
  show();
  expect(texts('.hud-hint')).toEqual([]);
});

it('takes over from the autopilot at a new press of a driving key or button', () => {
  const { client, hud } = mount('?autopilot=1');
  const isAutopilotAfter = (act) => {
    client.autopilot = true;
    act();
    hud.controls();
    return client.autopilot;
  };
  expect(isAutopilotAfter(() => key('keydown', 'KeyQ'))).toBe(true);
  expect(isAutopilotAfter(() => ['keydown', 'keyup'].map((type) => key(type, 'ArrowLeft')))).toBe(false);
  expect(isAutopilotAfter(() => touch('pointerdown', '[data-action=brake]'))).toBe(false);
  expect(isAutopilotAfter(() => 'the finger is still down')).toBe(true);
});

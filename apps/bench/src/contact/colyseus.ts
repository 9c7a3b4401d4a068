import { Decoder, type SchemaType, schema, t } from '@colyseus/schema';
import { InputEncoder } from '@colyseus/schema/input';
import * as handles from '@colyseus/sdk/input/InputHandle';
import { Predict } from '@colyseus/sdk/predict';
import { headingOf, type Input, TICK_LENGTH, TICKS_PER_STATE } from '@ghostline/example-rapier';
import { type Client, type Placement, SNAP_DISTANCE } from './client.js';
import { PLAYER, RIVAL } from './recording.js';

const Command = schema({ throttle: t.float64(), steer: t.float64(), fire: t.boolean() }, 'Command');
const Room = schema({ tick: t.float64() }, 'Room');
const IDS = [PLAYER, RIVAL, 'ball'];

type Handle = handles.InputHandle<SchemaType<typeof Command>> & { ackInput(sequence: number): void };
/** A room makes the handle, so the SDK exports its class but leaves it out of its types. */
const { InputHandleImpl } = handles as unknown as { InputHandleImpl: new (...parts: unknown[]) => Handle };

/** The SDK's own input handle. What it sends goes nowhere, as the recording already holds the server's answers. */
function createHandle(): Handle {
  const data = new Command();
  const connection = { isOpen: true, send(): void {} };
  const rates = { tickRate: 1000 / TICK_LENGTH, patchRate: TICKS_PER_STATE * TICK_LENGTH };
  return new InputHandleImpl({ connection }, data, new InputEncoder(data), rates);
}

/** The real `predict.sim` of @colyseus/sdk, wired as its manual does for a physics engine. */
export const colyseus =
  (smoothMs?: number): Client =>
  ({ start, frames }, game) => {
    let server = start;
    let heading = 0;
    const input = createHandle();
    const predict = Predict.get(new Decoder(new Room()));
    game.restore(start.bodies);
    const sim = predict.sim({
      input,
      smoothMs,
      snap: SNAP_DISTANCE,
      world: { game },
      adopt: () => game.restore(server.bodies),
      step({ tick }, _world, { throttle, steer, fire }): void {
        const inputs: Record<string, Input> = { [PLAYER]: { throttle, steer, fire } };
        for (const [id, [relayed]] of Object.entries(server.inputs)) inputs[id] ??= relayed;
        game.step(inputs, start.tick + tick, () => {});
      },
      pose(): Record<string, number> {
        const [bodies, pose] = [game.save(), {} as Record<string, number>];
        for (const id of IDS) for (const axis of ['x', 'y', 'z'] as const) pose[id + axis] = bodies[id].position[axis];
        // It smooths plain numbers, so the heading must not wrap.
        const turn = headingOf(bodies[PLAYER].rotation) - heading;
        heading += Math.atan2(Math.sin(turn), Math.cos(turn));
        return { ...pose, heading };
      },
    });
    function read(id: string): Placement {
      const half = id === PLAYER ? sim.value('heading') / 2 : 0;
      return {
        position: { x: sim.value(`${id}x`), y: sim.value(`${id}y`), z: sim.value(`${id}z`) },
        rotation: { x: 0, y: Math.sin(half), z: 0, w: Math.cos(half) },
      };
    }
    // It draws one tick behind its clock. With that clock a tick ahead, both libraries draw the same instant.
    predict.tick(start.tick * TICK_LENGTH);
    const waiting: Input[] = [];
    return frames.map(({ drawTime, arrivals, inputs }) => {
      for (const { state } of arrivals) if (state.tick > server.tick) server = state;
      input.ackInput(server.tick - start.tick);
      waiting.push(...inputs);
      const due = waiting.splice(0, Math.ceil(drawTime / TICK_LENGTH) - start.tick - input.sentCount);
      if (due.length === 0) predict.tick(drawTime + TICK_LENGTH);
      for (const [i, each] of due.entries()) {
        // Two sends after one `tick` would reset its phase between ticks, and all would be drawn a little late.
        predict.tick(i === due.length - 1 ? drawTime + TICK_LENGTH : (start.tick + input.sentCount + 1) * TICK_LENGTH);
        Object.assign(input.data, each);
        input.send();
      }
      return { player: read(PLAYER), rival: read(RIVAL), ball: read('ball') };
    });
  };

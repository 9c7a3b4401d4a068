import { type SchemaType, schema, t } from '@colyseus/schema';

export const TRACK = 'orchard';

export const Car = schema(
  {
    x: t.float32(),
    z: t.float32(),
    vx: t.float32(),
    vz: t.float32(),
    heading: t.float32(),
    /** Whether it has been put back on the road since the last patch. */
    wasReset: t.boolean().default(false),
  },
  'Car',
);

/** `time` is when the cars were where they are, in ms on the room's clock. */
export const Race = schema({ time: t.float64(), cars: t.map(Car) }, 'Race');
export type Race = SchemaType<typeof Race>;

export const Pedals = schema({ steer: t.float32(), throttle: t.float32(), brake: t.float32() }, 'Pedals');
export type Pedals = SchemaType<typeof Pedals>;

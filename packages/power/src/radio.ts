import { checkOptions, demand } from '@ghostline/core/internal/check';
import { A_DURATION, demandTime } from './rules.js';

/**
 * The radios that can be modelled: a Wi-Fi card that is put to sleep on command, Wi-Fi with its own timers, and LTE.
 */
export const RADIO_KINDS = ['forced-sleep', 'wifi', 'lte'] as const;
/** One of `RADIO_KINDS`. */
export type RadioKind = (typeof RADIO_KINDS)[number];

type State = 'active' | 'tail' | 'switching' | 'asleep';

/** What a radio has used so far. */
export interface RadioReport {
  /** In joules. It comes from a model, and was not measured. */
  readonly modelledEnergy: number;
  /** The ms in each state. They sum to the time since `start`. */
  readonly times: Readonly<Record<State, number>>;
}

/** Give it events in order of time. One that is earlier than the last counts as happening with it. */
export interface RadioModel {
  /** A packet, in either direction. It wakes the radio. */
  packet(now: number): void;
  /** A window begins. Only the forced-sleep card heeds this: the others go by their own timers. */
  sleep(now: number): void;
  /** The radio is ready again. The card pays for the switch out of the sleep that this ends. */
  wake(now: number): void;
  /** The energy and the times from `start` to `now`. */
  report(now: number): RadioReport;
}

interface Profile {
  watts: Record<State, number>;
  /** In ms: to wake; active after a packet; and in the tail after that. */
  switchTime: number;
  activeTime: number;
  tailTime: number;
}

const PROFILES: Record<RadioKind, Profile> = {
  'forced-sleep': {
    watts: { active: 0.8, tail: 0, switching: 0.8, asleep: 0.04 },
    ...{ switchTime: 50, activeTime: Number.POSITIVE_INFINITY, tailTime: 0 },
  },
  wifi: {
    watts: { active: 0.4, tail: 0.119, switching: 0, asleep: 0.01 },
    ...{ switchTime: 0, activeTime: 2, tailTime: 238 },
  },
  lte: {
    watts: { active: 1.2, tail: 1.06, switching: 1.21, asleep: 0.03 },
    ...{ switchTime: 260, activeTime: 100, tailTime: 10_000 },
  },
};

/**
 * Models a radio's energy from the times of its packets. It begins active, at `start` (default: 0). `switchTime`
 * replaces the ms that the radio needs to wake. The constants are typical values, not measurements of any device:
 *
 * | Kind             | Active                          | Tail              | Asleep | Waking                         |
 * | ---------------- | ------------------------------- | ----------------- | ------ | ------------------------------ |
 * | `'forced-sleep'` | 800 mW until told to sleep      | None              | 40 mW  | 50 ms at 800 mW, once a window |
 * | `'wifi'`         | 400 mW for 2 ms a packet        | 119 mW for 238 ms | 10 mW  | Free                           |
 * | `'lte'`          | 1.2 W for 100 ms after a packet | 1.06 W for 10 s   | 30 mW  | 260 ms at 1.21 W               |
 *
 * @example
 * const radio = createRadioModel('wifi');
 * for (let now = 0; now < 10_000; now += 500) radio.packet(now);
 * const joules = radio.report(10_000).modelledEnergy;
 */
export function createRadioModel(kind: RadioKind, options: { start?: number; switchTime?: number } = {}): RadioModel {
  demand(RADIO_KINDS.includes(kind), 'the kind of radio', `one of ${RADIO_KINDS.join(', ')}`, kind);
  checkOptions('createRadioModel', options, { start: [Number.isFinite, 'a time in ms'], switchTime: A_DURATION });
  const { watts, activeTime, tailTime } = PROFILES[kind];
  const { start = 0, switchTime = PROFILES[kind].switchTime } = options;
  const isForced = kind === 'forced-sleep';
  const times = { active: 0, tail: 0, switching: 0, asleep: 0 };
  let at = start;
  let switchedAt = start;
  let activeUntil = start + activeTime;

  function advance(now: number): void {
    demandTime(now);
    const spend = (state: State, until: number): void => {
      const end = Math.max(at, Math.min(now, until));
      times[state] += end - at;
      at = end;
    };
    spend('switching', switchedAt);
    spend('active', activeUntil);
    spend('tail', activeUntil + tailTime);
    spend('asleep', now);
  }

  function wakeUp(now: number): void {
    advance(now);
    const slept = at - (activeUntil + tailTime);
    if (slept > 0 && isForced) {
      const switching = Math.min(slept, switchTime);
      times.asleep -= switching;
      times.switching += switching;
    } else if (slept > 0) switchedAt = at + switchTime;
    activeUntil = Math.max(at, switchedAt) + activeTime;
  }

  return {
    packet: wakeUp,
    sleep(now: number): void {
      advance(now);
      if (isForced) activeUntil = Math.min(activeUntil, at);
    },
    wake: (now: number): void => (isForced ? wakeUp(now) : advance(now)),
    report(now: number): RadioReport {
      advance(now);
      const states = Object.keys(times) as State[];
      const modelledEnergy = states.reduce((sum, state) => sum + (watts[state] * times[state]) / 1000, 0);
      return { modelledEnergy, times: { ...times } };
    },
  };
}

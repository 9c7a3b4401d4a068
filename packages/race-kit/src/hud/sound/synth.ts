import type { OwnCar } from '../../client/types.js';

/** The race's sounds, made from oscillators and noise. */
export interface Synth {
  /** Sets the engine's note. With no car it falls silent. */
  rev(car: Pick<OwnCar, 'speed'> | undefined, throttle: number): void;
  bump(): void;
}

/** In m/s: each gear covers this much speed. */
const GEAR = 13;
/** The time constant of a change of note, in seconds. */
const GLIDE = 0.06;
const BUMP_SECONDS = 0.25;

/** In Hz. It climbs through each gear, and drops at the change. */
function pitchOf(speed: number, throttle: number): number {
  const gears = Math.abs(speed) / GEAR;
  return 42 + 9 * Math.floor(gears) + 55 * (gears % 1) + 12 * throttle;
}

/** Noise that dies away. */
function createThud(audio: BaseAudioContext): AudioBuffer {
  const buffer = audio.createBuffer(1, BUMP_SECONDS * audio.sampleRate, audio.sampleRate);
  const samples = buffer.getChannelData(0);
  for (let i = 0; i < samples.length; i++) samples[i] = (2 * Math.random() - 1) * (1 - i / samples.length) ** 4;
  return buffer;
}

export function createSynth(audio: BaseAudioContext): Synth {
  const muffler = new BiquadFilterNode(audio, { type: 'lowpass', frequency: 700 });
  muffler.connect(audio.destination);
  const volume = new GainNode(audio, { gain: 0 });
  volume.connect(muffler);
  // The second is a little off the octave below, which makes the two throb.
  const voices = [new OscillatorNode(audio, { type: 'sawtooth' }), new OscillatorNode(audio, { detune: -1180 })];
  for (const voice of voices) {
    voice.frequency.value = pitchOf(0, 0);
    voice.connect(volume);
    voice.start();
  }
  const thud = createThud(audio);

  return {
    rev(car, throttle): void {
      volume.gain.setTargetAtTime(car ? 0.03 + 0.025 * throttle : 0, audio.currentTime, GLIDE);
      const pitch = pitchOf(car?.speed ?? 0, throttle);
      for (const { frequency } of voices) frequency.setTargetAtTime(pitch, audio.currentTime, GLIDE);
    },
    bump(): void {
      const source = new AudioBufferSourceNode(audio, { buffer: thud });
      source.connect(muffler);
      source.start();
    },
  };
}

/** Each sound is one tone that slides between two pitches, in Hz. */
const SOUNDS: Record<string, { wave: OscillatorType; from: number; to: number; seconds: number }> = {
  hit: { wave: 'sine', from: 220, to: 60, seconds: 0.15 },
  fire: { wave: 'square', from: 900, to: 200, seconds: 0.12 },
  burst: { wave: 'triangle', from: 300, to: 80, seconds: 0.12 },
  boost: { wave: 'sawtooth', from: 90, to: 420, seconds: 0.5 },
  goal: { wave: 'triangle', from: 330, to: 880, seconds: 0.9 },
};

let audio: AudioContext | undefined;
// Browsers allow no sound before the player has done something.
addEventListener('keydown', () => {
  audio ??= new AudioContext();
});

export function playSound(name: string): void {
  if (!audio || !SOUNDS[name]) return;
  const { wave, from, to, seconds } = SOUNDS[name];
  const end = audio.currentTime + seconds;
  const tone = new OscillatorNode(audio, { type: wave, frequency: from });
  const volume = new GainNode(audio, { gain: 0.12 });
  tone.frequency.exponentialRampToValueAtTime(to, end);
  volume.gain.exponentialRampToValueAtTime(0.001, end);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(end);
}

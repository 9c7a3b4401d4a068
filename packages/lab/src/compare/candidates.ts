import {
  adaptive,
  type Convergence,
  type Course,
  cubicSpline,
  deadReckoning,
  exponential,
  interpolation,
  linear,
  type Predictor,
  razor,
  routeMemory,
  sigmoid,
  spring,
  straightLine,
  velocityBlending,
} from '@ghostline/core';

/** The value of an option, and the code that makes it. */
export interface Choice<Value> {
  code: string;
  /** The export of core that the code calls. */
  calls?: string;
  /** Lines that must come before the code. */
  prelude?: string;
  create(): Value;
}

export interface Candidate {
  predictor: Choice<Predictor | false>;
  /** Undefined leaves it to the predictor. */
  convergence: Choice<Convergence | false> | undefined;
  delay?: 'auto';
}

/** The code is written from the call itself, so what is printed is what was measured. */
function call<Options extends object, Value>(factory: (options?: Options) => Value, options?: Options): Choice<Value> {
  const fields = Object.entries(options ?? {}).map(
    ([key, value]) => `${key}: ${JSON.stringify(value).replaceAll('"', "'")}`,
  );
  const code = `${factory.name}(${options ? `{ ${fields.join(', ')} }` : ''})`;
  return { code, calls: factory.name, create: (): Value => factory(options) };
}

const OFF: Choice<false> = { code: 'false', create: () => false };

/** What most games do today. */
export const BASELINE = call(straightLine);

/** The default predictor, drawn about as far back as snapshots arrive. */
export const DELAYED: Candidate = { predictor: call(routeMemory), convergence: undefined, delay: 'auto' };

/** Route memory with a game's own model. Its `create` throws a TypeError if the text is not one. */
export const withModel = (fileName: string, text: string): Choice<Predictor> => ({
  code: 'routeMemory({ model })',
  calls: routeMemory.name,
  prelude: `const model = await (await fetch('${encodeURIComponent(fileName).replaceAll("'", '%27')}')).text();\n`,
  create: (): Predictor => routeMemory({ model: text }),
});

export function predictorsFor(course: Course | undefined): Candidate['predictor'][] {
  return [
    call(routeMemory),
    ...(course ? [call(razor), call(razor, { fade: 'two-way' })] : []),
    // Without widths, the ideal line is the centre line.
    ...(course?.widthAt(0) ? [call(razor, { line: 'centre' })] : []),
    BASELINE,
    call(deadReckoning, { algorithm: 5 }),
    call(deadReckoning, { algorithm: 7 }),
    call(deadReckoning, { algorithm: 8 }),
    call(interpolation),
    OFF,
  ];
}

export const convergencesFor = (interval: number): Choice<Convergence | false>[] => [
  call(adaptive),
  call(spring),
  call(exponential),
  call(linear),
  call(cubicSpline),
  call(velocityBlending),
  // Its default of two seconds is meant for rare updates, and would handicap it here.
  call(sigmoid, { duration: 2 * interval }),
  OFF,
];

export const labelOf = ({ predictor, convergence, delay }: Candidate): string =>
  (predictor === OFF ? 'no predictor' : predictor.code) +
  (convergence ? ` + ${convergence === OFF ? 'no convergence' : convergence.code}` : '') +
  (delay ? ` + delay: '${delay}'` : '');

/** The line of printed options without which entities would trail, in a game that has no shared clock. */
export const latencyLine = (ms: number): string =>
  `  latency: ${Math.round(ms)}, // Your one-way delay in ms. Leave it out if snapshots are timed on a shared clock.`;

/** A module, in both JavaScript and TypeScript, that makes remotes with a candidate's options. */
export function codeOf(
  { predictor, convergence, delay }: Candidate,
  latency: number,
  up?: number[],
  courseFlags?: readonly string[],
): string {
  const hasCourse = courseFlags !== undefined;
  const imports = ['createRemotes', hasCourse && 'createCourse', predictor.calls, convergence?.calls].filter(Boolean);
  const lines = [
    `import { ${imports.sort().join(', ')} } from '@ghostline/core';\n`,
    hasCourse && `// \`ghostline course ${['FILE', ...courseFlags].join(' ')} -o course.json\` writes this file.`,
    hasCourse && "const { points, closed } = await (await fetch('course.json')).json();\n",
    predictor.prelude,
    'export const remotes = createRemotes({',
    `  predictor: ${predictor.code},`,
    convergence && `  convergence: ${convergence.code},`,
    delay && `  delay: '${delay}',`,
    latencyLine(latency),
    hasCourse && '  course: createCourse(points, { closed }),',
    up && `  up: [${up.join(', ')}],`,
    '});',
  ];
  return lines.filter(Boolean).join('\n');
}

import fc from 'fast-check';

const awkward = fc.oneof(
  fc.constantFrom(null, true, '', '1', 0, -1, 0.5, 2, 1e-320, 1e30, -1e30, 1e308, [], [[]], {}, { toString: 0 }),
  fc.jsonValue({ maxDepth: 2 }),
);

function pathsOf(value) {
  if (typeof value !== 'object' || value === null) return [[]];
  return [[], ...Object.keys(value).flatMap((key) => pathsOf(value[key]).map((path) => [key, ...path]))];
}

/** A copy in which the node at `path` is replaced, or is removed if `by` is undefined. */
function replaced(value, [key, ...rest], by) {
  if (key === undefined) return by;
  const entries = Object.entries(value)
    .map(([name, item]) => [name, name === key ? replaced(item, rest, by) : item])
    .filter(([, item]) => item !== undefined);
  return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
}

/** JSON data with one node removed, or replaced by something awkward. */
export const damagedData = (data) =>
  fc
    .tuple(fc.constantFrom(...pathsOf(data)), fc.option(awkward, { nil: undefined }))
    .map(([path, by]) => replaced(data, path, by) ?? null);

const junk = fc.oneof(
  fc.constantFrom('', ...'\n\t ,;."#-<>[]{}0e', 'NaN', '1e999', '1e29', '1e-320'),
  fc.string({ unit: 'binary', maxLength: 3 }),
);

/** A text with up to three stretches overwritten, and perhaps cut short. */
export const damagedText = (text) => {
  const place = fc.noBias(fc.nat(text.length));
  const edits = fc.array(fc.tuple(place, fc.nat(6), junk), { minLength: 1, maxLength: 3 });
  return fc
    .tuple(edits, fc.option(place, { nil: undefined, freq: 2 }))
    .map(([list, end]) =>
      list.reduce((now, [at, count, by]) => now.slice(0, at) + by + now.slice(at + count), text).slice(0, end),
    );
};

export const damagedJson = (text) =>
  fc.oneof(damagedText(text), {
    weight: 2,
    arbitrary: damagedData(JSON.parse(text)).map((data) => JSON.stringify(data)),
  });

/** Gives each input to `load`, and then either its result to `loaded` or its error to `refused`. Both must happen. */
export function fuzz(inputs, { load, loaded, refused, numRuns = 600 }) {
  const outcomes = new Set();
  const property = fc.property(inputs, (input) => {
    let result: unknown;
    try {
      result = load(input);
    } catch (error) {
      outcomes.add('refused');
      refused(error, input);
      return;
    }
    outcomes.add('loaded');
    loaded(result, input);
  });
  fc.assert(property, { seed: 6, numRuns });
  if (outcomes.size < 2) throw new Error(`Every input was ${[...outcomes]}, so the fuzzing proves little`);
}

/** An id, with `'1'` as `1`. Numbers stay numbers, which are cheaper to look up. */
export type Key = string | number;
export const keyOf = (id: Key): Key => (typeof id === 'string' && String(Number(id)) === id ? Number(id) : id);

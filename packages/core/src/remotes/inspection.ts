import type { Remotes } from '../types/remotes.js';
import type { EntityContext } from './entity.js';

/** Remotes carry their `Inspection` under this key. It is registered, as a script-tag build has its own copy of core. */
export const INSPECTION: unique symbol = Symbol.for('ghostline');

/** The verbs that tell a kernel of the network and the time. */
type Inputs = Pick<Remotes, 'receive' | 'update' | 'despawn' | 'remove' | 'clear'>;

/** What `@ghostline/inspector` needs of a kernel. It watches the game's calls by replacing the inputs among the `verbs`. */
export type Inspection = [verbs: Inputs & Pick<Remotes, 'ids'>, context: EntityContext];

/** Looks each input up when it is called, so that a replacement also serves those who hold a copy of the verbs. */
export const inspectable = <Verbs extends Inspection[0]>(verbs: Verbs, context: EntityContext): Verbs => ({
  ...verbs,
  [INSPECTION]: [verbs, context] satisfies Inspection,
  ...({
    receive: (id, snapshot, arrivedAt) => verbs.receive(id, snapshot, arrivedAt),
    update: (drawTime) => verbs.update(drawTime),
    despawn: (id, time) => verbs.despawn(id, time),
    remove: (id) => verbs.remove(id),
    clear: () => verbs.clear(),
  } satisfies Inputs),
});

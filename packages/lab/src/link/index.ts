// A seeded network simulator. Its code is in the inspector, which a game installs without the lab's dependencies.
export type {
  Delivery,
  Link,
  LinkOptions,
  LinkPresetName,
  LinkSettings,
  LinkStats,
  LinkTrace,
} from '@ghostline/inspector/internal/link';
export { createLink, LINK_PRESETS } from '@ghostline/inspector/internal/link';

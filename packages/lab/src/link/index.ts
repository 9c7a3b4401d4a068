// A seeded network simulator. Its code is in core, where the inspector finds it without the lab's dependencies.
export type {
  Delivery,
  Link,
  LinkOptions,
  LinkPresetName,
  LinkSettings,
  LinkStats,
  LinkTrace,
} from '@ghostline/core/internal/link';
export { createLink, LINK_PRESETS } from '@ghostline/core/internal/link';

export const PANEL_STYLES = `
:host {
  all: initial !important;
  display: contents !important;
}
* {
  box-sizing: border-box;
  margin: 0;
}
[hidden], b:empty {
  display: none !important;
}
section {
  --accent: #4fe3c1;
  --muted: #b9c4d4;
  position: fixed;
  top: max(8px, env(safe-area-inset-top));
  left: max(8px, env(safe-area-inset-left));
  z-index: 2147483647;
  display: flex;
  flex-direction: column;
  max-width: calc(100vw - 16px);
  max-height: calc(100dvh - 16px);
  border: 1px solid #ffffff20;
  border-radius: 10px;
  background: #111827;
  color: #fff;
  color-scheme: dark;
  font: 13px / 1.25 system-ui, sans-serif;
  font-variant-numeric: tabular-nums;
}
button {
  padding: 5px 8px;
  border: 1px solid #ffffff2e;
  border-radius: 6px;
  background: #263044;
  color: inherit;
  font: inherit;
  white-space: nowrap;
  cursor: pointer;
  touch-action: manipulation;
}
button:disabled {
  opacity: 0.4;
  cursor: default;
}

.count {
  margin-right: auto;
  overflow: hidden;
  text-overflow: ellipsis;
  color: var(--muted);
  font-weight: 400;
}
.added {
  color: #ffd24a;
}
.alarm {
  color: #ff8a80;
}
.body {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  grid-auto-rows: max-content;
  align-items: start;
  gap: 8px 18px;
  width: 372px;
  max-width: 100%;
  padding: 0 12px 12px;
  overflow: hidden auto;
  overscroll-behavior: contain;
}
.hud-problem, .hud-note {
  margin-block: 4px;
  font-size: 12px;
}
.actions, .pager {
  display: flex;
  align-items: center;
  justify-content: space-between;
  gap: 8px;
}
.actions button {
  flex: auto;
  margin-top: 6px;
}
.pager button {
  width: 44px;
}

table {
  width: 100%;
  border-collapse: collapse;
  table-layout: fixed;
}
th, td {
  padding: 3px 0;
  overflow: hidden;
  font-weight: 400;
  text-align: right;
  text-overflow: ellipsis;
  white-space: nowrap;
}
th:first-child {
  width: 24%;
  text-align: left;
}
th:nth-child(4) {
  width: 23%;
}
thead {
  border-bottom: 1px solid #ffffff20;
}
th button {
  width: 100%;
  padding: 2px 0;
  border: 0;
  background: none;
  color: var(--muted);
  text-align: inherit;
}
[aria-sort="other"] button {
  color: var(--accent);
}
.warnings td {
  padding: 0;
  text-align: left;
  white-space: normal;
}
summary {
  cursor: pointer;
}
details:not([open]) summary {
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}

@media (pointer: coarse) {
  button, .hud-field, .hud-switch {
    min-height: 36px;
  }
}
/* A phone: leave some of the game in view when upright, and use the width when on its side. */
@media (max-width: 520px) and (orientation: portrait) {
  section {
    max-height: 60dvh;
  }
}
@media (max-height: 460px) and (min-width: 600px) {
  .body {
    grid-template-columns: repeat(2, minmax(0, 1fr));
    width: 680px;
  }
}
`;

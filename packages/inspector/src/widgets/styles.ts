/** As text, so that a game needs no bundler for it. The panel that holds the widgets sets `--accent` and `--muted`. */
export const WIDGET_STYLES = `
.hud-network-header {
  display: flex;
  flex: none;
  align-items: center;
  gap: 10px;
  height: 38px;
  padding: 0 12px;
  border: 0;
  background: none;
  font-weight: 700;
}
.hud-network-header::after {
  flex: none;
  width: 6px;
  height: 6px;
  border: solid var(--muted);
  border-width: 0 2px 2px 0;
  content: "";
  transform: translateY(-2px) rotate(45deg);
}
.hud-network-header[aria-expanded="true"]::after {
  transform: translateY(2px) rotate(225deg);
}

.hud-presets {
  display: flex;
  gap: 3px;
  margin-bottom: 6px;
}
.hud-presets button {
  flex: auto;
  padding-inline: 0;
  font-size: 12px;
}
.hud-presets [aria-pressed="true"] {
  background: var(--accent);
  color: #0d1320;
}

.hud-field {
  display: grid;
  grid-template-columns: 72px minmax(0, 1fr) 64px;
  align-items: center;
  gap: 6px;
  min-height: 28px;
}
.hud-field span {
  color: var(--muted);
  white-space: nowrap;
}
.hud-field b {
  text-align: right;
  white-space: nowrap;
}
.hud-field input {
  height: 24px;
  accent-color: var(--accent);
  cursor: pointer;
}

.hud-note {
  color: var(--muted);
  font-size: 12px;
}
.hud-problem {
  grid-column: 1 / -1;
  padding: 6px 8px;
  border-radius: 6px;
  background: #ff5d5240;
  overflow-wrap: anywhere;
}

.hud-switch {
  display: flex;
  align-items: center;
  gap: 8px;
  min-height: 28px;
  cursor: pointer;
}
.hud-switch input {
  flex: none;
  width: 30px;
  height: 18px;
  border-radius: 9px;
  background: radial-gradient(circle, #fff 6px, transparent 7px) 0 / 18px no-repeat #566279;
  appearance: none;
  cursor: inherit;
  transition: background 0.15s;
}
.hud-switch input:checked {
  background-color: #17a98a;
  background-position: 100%;
}

@media (forced-colors: active) {
  .hud-switch input {
    appearance: auto;
  }
}
`;

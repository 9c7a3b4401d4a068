export const STYLES = `
:root { color-scheme: light dark; --page: #f4f6f9; --card: #fff; --text: #17202e; --muted: #5b6778; --line: #e0e5ec;
  --road: #e3e7ee; --best: #00806b; --baseline: #c8500a; --other: #6b58d6; }
@media (prefers-color-scheme: dark) {
  :root { --page: #0d1320; --card: #161e2e; --text: #e8edf5; --muted: #97a3b6; --line: #283348;
    --road: #2a3449; --best: #3ddcb8; --baseline: #ff9f57; --other: #a99bff; }
}
* { box-sizing: border-box; }
body { max-width: 1180px; margin: 0 auto; padding: 32px 16px; background: var(--page); color: var(--text);
  font: 15px/1.5 system-ui, sans-serif; }
h1 { margin: 0; font-size: 28px; }
h2 { margin: 0 0 4px; font-size: 17px; }
p { margin: 4px 0 12px; color: var(--muted); overflow-wrap: anywhere; }
main { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 16px; margin-top: 20px; }
section { grid-column: 1 / -1; padding: 18px 20px; border: 1px solid var(--line); border-radius: 12px; background: var(--card); }
@media (min-width: 860px) { .half { grid-column: auto; } }
pre { margin: 0; padding: 14px; overflow-x: auto; border-radius: 8px; background: var(--page); user-select: all; }
pre, tbody th { font: 13px/1.6 ui-monospace, monospace; }
section svg { width: 100%; font-size: 12px; }
.scroll { overflow-x: auto; }
.scroll svg { min-width: 720px; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; white-space: nowrap; }
th, td { padding: 5px 10px; border-bottom: 1px solid var(--line); text-align: right; }
tr > :nth-child(2) { text-align: left; }
thead th, dd { color: var(--muted); font-weight: 400; }
tbody tr:first-child > * { font-weight: 700; }
i { display: inline-block; width: 10px; height: 10px; margin-right: 7px; border-radius: 50%; }
ul { display: flex; flex-wrap: wrap; gap: 2px 18px; margin: 8px 0 0; padding: 0; list-style: none; font-size: 13px; }
dl { display: grid; grid-template-columns: auto 1fr; gap: 2px 14px; margin: 16px 0 0; font-size: 13px; }
dd { margin: 0; }
`;

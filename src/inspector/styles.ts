export const PANEL_RULES = `
.prowl-panel { font: 12.5px/1.45 Inter, system-ui, sans-serif; color: #d7dfe9; background: #161c26; padding: 12px 14px; overflow-wrap: anywhere }
.prowl-panel h2 { font-size: 13px; margin: 0 auto 0 0 }
.prowl-panel h3 { font-size: 10.5px; letter-spacing: .07em; text-transform: uppercase; color: #93a2b5; margin: 12px 0 3px }
.prowl-panel p { margin: 6px 0; color: #a9b6c6 }
.prowl-panel header { display: flex; gap: 6px; align-items: center; margin-bottom: 6px }
.prowl-panel details { padding: 0; border: 0 }
.prowl-panel details p { white-space: pre-line; font-size: 11.5px }
.prowl-panel summary { font-weight: 400; color: #a9b6c6; cursor: pointer }
.prowl-panel p:empty, .prowl-panel [hidden] { display: none }
.prowl-row { display: flex; flex-wrap: wrap; gap: 6px; align-items: center }
.prowl-panel .prowl-row h2 { margin: 0 }
.prowl-panel .prowl-row select { max-width: 100%; padding-inline: 2px }
.prowl-panel input[type=number] { box-sizing: border-box; width: 72px; padding-right: 2px; cursor: text }
.prowl-panel :is(button, select, input[type=number]) { font: inherit; color: inherit; background: #232c3a; border: 1px solid #38455a; border-radius: 6px; padding: 3px 10px; min-height: 26px; cursor: pointer }
.prowl-panel button.prowl-link.prowl-link { min-height: 0; padding: 0; border: 0; background: none; color: #7cc4f0; text-align: left }
.prowl-link:hover, .prowl-link[data-ref] { text-decoration: underline }
.prowl-panel pre { margin: 6px 0; overflow: auto; font: 11.5px/1.4 ui-monospace, monospace; scrollbar-width: thin }
.prowl-source { position: sticky; bottom: 0; margin: 10px -14px -12px; padding: 8px 14px; background: #10151d; border-top: 1px solid #38455a }
.prowl-source b { margin-right: auto }
.prowl-source pre { max-height: 190px }
.prowl-panel .prowl-tuning { margin-top: 12px }
.prowl-slider { display: grid; grid-template-columns: 100px minmax(0, 1fr) 72px; gap: 6px; align-items: center; margin-top: 4px }
.prowl-tree, .prowl-tree ul { margin: 0; padding: 0; list-style: none }
.prowl-tree ul { margin-left: 7px }
.prowl-tree li { --line: #4a586c; position: relative }
.prowl-tree li[aria-current] { --line: #ffc857 }
.prowl-tree ul > li { padding-left: 9px; border-left: 1px solid #4a586c }
.prowl-tree ul > li:last-child { border-left-color: transparent }
.prowl-tree ul > li::before { content: ''; position: absolute; left: -1px; top: 0; width: 9px; height: 12px; border: solid var(--line); border-width: 0 0 1px 1px }
.prowl-tree li > div { display: flex; align-items: center; gap: 2px; padding: 1px 0 }
.prowl-tree small { margin-left: auto; padding-left: 6px; font-size: 11px; color: #a9b6c6; text-align: right; overflow-wrap: normal }
.prowl-panel .prowl-tree button.prowl-node { min-height: 0; padding: 1px 6px; font-size: 11.5px; text-align: left; border-color: var(--line); overflow-wrap: normal }
.prowl-panel .prowl-tree [data-result=success] > div > .prowl-node { border-color: #4fc08d }
.prowl-panel .prowl-tree [data-result=failure] > div > .prowl-node { border-color: #d9776a }
.prowl-panel .prowl-tree [aria-current] > div > .prowl-node { background: #f2f6fb; color: #10151d; font-weight: 600 }
.prowl-panel .prowl-tree button.prowl-fold { flex: none; width: 15px; min-height: 20px; padding: 0; border: 0; background: none }
.prowl-fold::after { content: '▸' }
.prowl-fold[aria-expanded=true]::after { content: '▾' }
.prowl-diagram g { cursor: pointer }
.prowl-panel table { width: 100%; border-collapse: collapse; font: inherit; color: inherit; font-variant-numeric: tabular-nums }
.prowl-panel td { padding: 1px 0; vertical-align: top; white-space: pre-wrap }
.prowl-panel td + td { text-align: right; padding-left: 10px; color: #a9b6c6; min-width: 64px }
.prowl-costs { display: grid; grid-template-columns: 1fr 1fr; column-gap: 14px; font-size: 11.5px; font-variant-numeric: tabular-nums }
.prowl-costs > div { display: flex; align-items: center; white-space: nowrap }
.prowl-costs span { margin-left: auto; padding-left: 4px; color: #a9b6c6 }
.prowl-timeline { display: grid; grid-template-columns: auto minmax(0, 1fr) auto; gap: 8px; align-items: center; color: #9aa8ba }
.prowl-panel .prowl-timeline { margin-top: 10px }
.prowl-timeline > div { position: relative; height: 30px }
.prowl-timeline > div > * { position: absolute; inset: 0; width: 100%; height: 100%; margin: 0; border-radius: 5px; background: #10151d }
.prowl-timeline > div > input { appearance: none; background: none; cursor: ew-resize }
.prowl-timeline input::-webkit-slider-thumb { appearance: none; width: 7px; height: 36px; border-radius: 3px; background: #fff; box-shadow: 0 0 0 2px #10151d }
.prowl-timeline input::-moz-range-thumb { width: 7px; height: 36px; border: 0; border-radius: 3px; background: #fff }
.prowl-panel > canvas { display: block; width: 100%; height: 52px; margin-bottom: 6px; border-radius: 6px; background: #10151d }
.prowl-swatch { display: inline-block; flex: none; width: 9px; height: 9px; margin-right: 6px; border-radius: 2px }
.prowl-diagram { display: block; width: 100%; max-height: 400px; margin-top: 8px; font-size: 12px }
.prowl-diagram rect { fill: #202937; stroke-width: 1.2 }
.prowl-diagram text { fill: #d7dfe9; text-anchor: middle; dominant-baseline: central }
.prowl-diagram .prowl-group rect { stroke-dasharray: 4 3 }
.prowl-diagram path { fill: none; stroke: #5d6c82; stroke-width: 1.2 }
.prowl-diagram .prowl-starts path { stroke-dasharray: 2 3 }
.prowl-diagram [aria-current] rect { fill: #f2f6fb; stroke-width: 4 }
.prowl-diagram [aria-current] text { fill: #10151d; font-weight: 700 }
.prowl-diagram .prowl-nest { fill: #ffffff0a; stroke-opacity: .55 }
.prowl-diagram .prowl-suspended rect { fill: #4a3f1d; stroke: #ffc857; stroke-width: 2; stroke-dasharray: 5 2 }
.prowl-diagram .prowl-suspended text { font-style: italic }
.prowl-diagram .prowl-last path { stroke: #ffc857; stroke-width: 3 }
`

/** A constructed sheet needs no CSS loader, and no exception in a content security policy. Returns the function that removes it. */
export function addStyles(host: HTMLElement, rules: string): () => void {
  const root = host.getRootNode() instanceof ShadowRoot ? (host.getRootNode() as ShadowRoot) : document
  const sheet = new CSSStyleSheet()
  sheet.replaceSync(rules)
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet]
  return () => {
    root.adoptedStyleSheets = root.adoptedStyleSheets.filter((other) => other !== sheet)
  }
}

export const WORKBENCH_RULES = `
body:has(> .prowl-workbench:only-of-type) { margin: 0 }
body > .prowl-workbench { height: 100dvh }
.prowl-workbench {
  color-scheme: dark; --ground: #10151d; --panel: #161c26; --raised: #232c3a; --edge: #2a3444; --text: #d7dfe9; --quiet: #9aa8ba; --accent: #ffc857;
  container-type: size; height: 100%; min-height: 400px; background: var(--ground); color: var(--text); font: 13px/1.45 Inter, system-ui, sans-serif; font-variant-numeric: tabular-nums; text-align: left;
  > div { height: 100%; display: grid; grid-template: 'top top top' auto 'setup stage inspector' minmax(0, 1fr) 'setup time inspector' auto / 256px minmax(0, 1fr) clamp(330px, 23cqw, 440px) }
  * { box-sizing: border-box }
  [hidden] { display: none !important }
  :focus-visible { outline: 2px solid var(--accent); outline-offset: 1px }
  :where(button, select, input[type='number']) { font: inherit; color: inherit; background: var(--raised); border: 1px solid #38455a; border-radius: 6px; padding: 4px 10px; min-height: 28px }
  button { cursor: pointer }
  :where(button:hover:enabled) { background: #2e3a4c }
  :disabled { opacity: 0.45; cursor: default }
  input { accent-color: var(--accent) }
  :where(input[type='number']) { width: 88px; padding-right: 2px }
  small { color: var(--quiet); font-size: 11px }
  > div > header { grid-area: top; display: flex; flex-wrap: wrap; gap: 8px 16px; align-items: center; padding: 9px 14px; background: var(--panel); border-bottom: 1px solid var(--edge) }
  h1 { margin: 0 6px 0 0; display: flex; gap: 8px; align-items: center; font-size: 18px; letter-spacing: -0.02em }
  .row, > div > header label { display: flex; flex-wrap: wrap; gap: 6px; align-items: center }
  [data-part=pause] { width: 68px; background: var(--accent); border-color: var(--accent); color: #1b1503; font-weight: 600 }
  [data-part=pause]:hover { background: #ffd885 }
  [data-part=status] { margin-left: auto; color: var(--quiet) }
  [data-part=status] b { color: var(--text); font-weight: 600 }
  [data-part=hash] { margin-left: 8px; font-family: ui-monospace, monospace; font-size: 12px }
  [data-part=setup], [data-part=inspector] { overflow-y: auto; background: var(--panel); scrollbar-width: thin }
  [data-part=setup] { grid-area: setup; border-right: 1px solid var(--edge) }
  [data-part=inspector] { grid-area: inspector; border-left: 1px solid var(--edge) }
  [data-part=about], [data-part=description], [data-part=caption] { margin: 0; padding: 12px 14px; color: var(--quiet) }
  details { padding: 9px 14px; border-top: 1px solid var(--edge) }
  details > :not(summary) { margin-top: 6px }
  details p { margin-bottom: 0 }
  summary { font-weight: 600; cursor: pointer }
  .field { display: flex; justify-content: space-between; align-items: center; gap: 8px; padding: 2px }
  aside .field select { max-width: 140px }
  .switch { display: flex; gap: 6px; align-items: flex-start; padding: 2px 0; cursor: pointer }
  .switch small { display: block; line-height: 1.25 }
  [data-part=stage] { grid-area: stage; position: relative; overflow: hidden }
  [data-part=stage] canvas { position: absolute; inset: 0 }
  [data-part=hud], [data-part=keys] { grid-area: stage; z-index: 1; margin: 8px 10px; display: flex; flex-wrap: wrap; justify-content: center; gap: 5px; pointer-events: none }
  [data-part=hud] { align-self: start }
  [data-part=keys] { align-self: end; font-size: 12px }
  [data-part=hud] > div, [data-part=keys] > button { padding: 3px 10px; border-radius: 7px; background: #10151de0; border: 1px solid var(--edge) }
  [data-part=hud] small { display: block }
  [data-part=hud] meter { width: 70px; margin-left: 7px }
  [data-part=hud] .urgent { border-color: var(--accent); color: var(--accent) }
  kbd { font: inherit; font-weight: 600; color: var(--accent) }
  [data-part=notice] { grid-area: stage; z-index: 2; place-self: start center; max-width: 92%; max-height: calc(100% - 72px); margin-top: 64px; display: grid; gap: 6px; overflow-y: auto }
  [data-part=notice] > div { display: flex; flex-wrap: wrap; justify-content: end; gap: 6px; align-items: center; min-width: 0; padding: 8px 8px 8px 14px; border: 1px solid #56b4e9; border-radius: 8px; background: var(--panel); overflow-wrap: anywhere }
  [data-part=notice] span { margin-right: auto; padding-right: 6px; white-space: pre-wrap }
  [data-part=notice] .code { font: 12px/1.4 ui-monospace, monospace }
  [data-part=notice] > .error { border-color: #ff8a65 }
  fieldset { margin: 0 14px 12px; min-width: 0; border: 1px solid var(--accent); border-radius: 8px; overflow-wrap: anywhere }
  > .dropping [data-part=stage]::after { content: 'Drop a level, a folder, a snapshot or a replay'; position: absolute; inset: 12px; display: grid; place-items: center; border: 2px dashed var(--accent); border-radius: 12px; background: #10151dcc; font-size: 18px; pointer-events: none }
  footer { grid-area: time; display: grid; gap: 8px; padding: 9px 14px; background: var(--panel); border-top: 1px solid var(--edge) }
  [data-part=camera] { margin-left: auto }
  [data-part=tools] label { display: flex; align-items: center; gap: 2px; padding-right: 6px }
  dialog { width: min(760px, 94vw); border: 1px solid var(--edge); border-radius: 12px; background: var(--panel); color: inherit }
  dialog::backdrop { background: #000a }
  dialog h2 { margin: 0; font-size: 16px }
  dialog progress, dialog svg { width: 100%; height: auto; min-height: 14px; margin-bottom: 8px; accent-color: var(--accent) }
  a { color: #7cc4f0 }
  code { display: block; margin-top: 6px; font-size: 11.5px; color: var(--text); white-space: pre-wrap; overflow-wrap: anywhere }
  [data-part=about] { border-bottom: 1px solid var(--edge) }
  [data-part=description], [data-part=caption] { color: var(--text) }
  [data-part=caption] { padding-top: 0 }
  :is([data-part=description], [data-part=caption]):empty { display: none }
  [data-part=parameters] > small { display: block; margin: 0 2px 6px; line-height: 1.25 }
  [data-part=parameters] > .refusal, .refusal { display: block; color: #ff8a65 }
  [aria-invalid] { border-color: #ff8a65 }
  [data-part=again] { border-color: var(--accent) }
  [data-part=keys] > button { pointer-events: auto; touch-action: none; user-select: none; min-height: 34px }
  [data-part=keys] > .arrow { min-width: 38px }
  [data-part=inspector] > section + section { border-top: 1px solid var(--edge) }
  @container (max-width: 960px) {
    > div { grid-template: 'top' auto 'hud' auto 'stage' min(48dvh, 80cqw) 'keys' auto 'story' max-content 'time' auto 'inspector' max-content 'about' max-content 'setup' max-content / minmax(0, 1fr); overflow-y: auto }
    > div > header { gap: 4px 10px; padding: 6px 10px }
    > div > header .field > span { display: none }
    [data-part=setup] { display: contents }
    [data-part=hud] { grid-area: hud; margin-block: 4px }
    [data-part=keys] { grid-area: keys; margin-block: 4px }
    [data-part=story] { grid-area: story }
    [data-part=story] p { padding: 2px 14px 6px; font-size: 12px }
    [data-part=about] { grid-area: about; background: var(--panel) }
    [data-part=settings] { grid-area: setup; background: var(--panel) }
    [data-part=notice] { margin-top: 4px; max-height: 100% }
    [data-part=setup], [data-part=inspector] { border: 0; border-top: 1px solid var(--edge) }
    [data-part=status], [data-part=camera] { margin-left: 0 }
    [data-part=hud], [data-part=keys] { font-size: 11px }
  }
}
`

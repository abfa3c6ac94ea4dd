const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16]

/** The parts of the page that are the same for every scenario. No text of a user's goes in here. */
export const MARKUP = `
<header>
  <h1><svg width="24" height="24" viewBox="0 0 32 32" aria-hidden="true"><path fill="#ffc857" d="M3 3l9 6h8l9-6v15c0 7-6 11-13 11S3 25 3 18z"/><path fill="#10151d" d="M7 16c3-1 6 1 7 4-4 1-6-1-7-4zm18 0c-3-1-6 1-7 4 4 1 6-1 7-4z"/></svg>Prowl</h1>
  <div class="row"><span aria-hidden="true">Scenario</span><select data-part="scenario" aria-label="Scenario"></select></div>
  <div class="row"><label>Seed<input data-part="seed" type="number" step="1" /></label></div>
  <div class="row">
    <button data-part="pause" type="button">Pause</button>
    <button data-part="step" type="button">Step</button>
    <button data-part="reset" type="button">Reset</button>
    <select data-part="speed" aria-label="Speed">${SPEEDS.map((speed) => `<option value="${speed}" ${speed === 1 ? 'selected' : ''}>${speed}×</option>`).join('')}</select>
    <button data-part="again" type="button" hidden>Replay with the new code</button>
  </div>
  <div data-part="status"><b data-part="agents"></b> agents · tick <b data-part="tick"></b> <span data-part="hash"></span></div>
</header>
<aside data-part="setup" aria-label="Set-up">
  <p data-part="about">Prowl is game-agent AI for the web. Here you can watch it, rewind it and ask any agent why. <span data-part="games"></span> <a data-part="docs" target="_blank" hidden>Read the docs</a></p>
  <p data-part="description"></p>
  <p data-part="caption"></p>
  <details open>
    <summary>Stress</summary>
    <label class="field">Population<input data-part="population" type="number" min="1" max="100000" /></label>
    <div class="field">
      <span aria-hidden="true">Kernels</span>
      <select data-part="kernels" aria-label="Kernels"><option value="simd">SIMD</option><option value="js">TypeScript</option></select>
    </div>
    <button data-part="sweep" type="button">Sweep populations</button>
  </details>
  <details open>
    <summary>Overlays</summary>
    <div data-part="overlays"></div>
  </details>
  <details open>
    <summary>Files</summary>
    <div class="row">
      <button data-part="save-snapshot" type="button">Save snapshot</button>
      <button data-part="save-replay" type="button">Save replay</button>
      <button data-part="open" type="button">Open…</button>
      <button data-part="own-level" type="button" hidden>Use its own level</button>
      <input data-part="picker" type="file" multiple hidden aria-label="Files to open" />
    </div>
    <p><small>Or drop a snapshot, a replay, a level, or the folder of a map on the page.</small></p>
  </details>
  <details open>
    <summary>Parameters</summary>
    <div data-part="parameters"></div>
  </details>
</aside>
<main data-part="stage" tabindex="0" aria-label="The world. Drag to pan, and scroll to zoom.">
  <div data-part="hud"></div>
  <div data-part="keys"></div>
  <div data-part="notice" role="alert" hidden>
    <span data-part="notice-text"></span>
    <button data-part="remedy" type="button" hidden>Go on</button>
    <button data-part="dismiss" type="button">Dismiss</button>
  </div>
</main>
<footer>
  <div class="row">
    <small>Click to</small>
    <div data-part="tools" class="row" role="radiogroup" aria-label="What a click does"></div>
    <div data-part="camera" class="row">
      <select data-part="floor" aria-label="Floor" hidden></select>
      <label><input data-part="follow" type="checkbox" /> Follow</label>
      <button data-part="zoom-out" type="button" aria-label="Zoom out">−</button>
      <button data-part="zoom-in" type="button" aria-label="Zoom in">+</button>
      <button data-part="fit" type="button">Fit</button>
    </div>
  </div>
  <div data-part="timeline"></div>
</footer>
<aside data-part="inspector" aria-label="Panels"></aside>
<dialog data-part="sweep-dialog" aria-label="Cost against population">
  <h2>Cost against population</h2>
  <div class="row">
    <label>Up to, in agents <input data-part="sweep-limit" type="number" min="1" max="200000" value="100000" /></label>
    <label>Budget, in ms <input data-part="sweep-budget" type="number" min="0" step="any" value="16.7" /></label>
    <button data-part="sweep-again" type="button">Measure again</button>
  </div>
  <p data-part="sweep-status" role="status"></p>
  <progress data-part="sweep-progress" aria-label="Progress of the sweep"></progress>
  <div data-part="sweep-chart"></div>
  <div class="row">
    <button data-part="sweep-cancel" type="button">Cancel</button>
    <button data-part="sweep-csv" type="button">Save CSV</button>
    <button data-part="sweep-json" type="button">Save JSON</button>
    <button data-part="sweep-close" type="button">Close</button>
  </div>
</dialog>`

// The import rules. docs/architecture.md gives the reasons.

/** Each system, and the ones that it may import beside `checks` and `math`. */
const SYSTEMS = {
  math: [],
  core: [],
  kernels: ['core'],
  grid: ['core', 'kernels'],
  obstacles: ['core', 'kernels'],
  claims: ['core'],
  sleep: ['core', 'kernels'],
  messaging: ['core', 'grid'],
  perception: ['core', 'kernels', 'grid', 'obstacles'],
  steering: ['core', 'kernels', 'grid', 'obstacles'],
  integration: ['core', 'kernels', 'grid', 'obstacles', 'steering'],
  'end-tick': ['core', 'kernels'],
  fsm: ['core', 'messaging'],
  render: ['core', 'obstacles'],
}
const PROGRAMS = '^src/(app|cli)/'

const PUBLIC_FACE = '^src/(simulation|handle|api|parts|machine|snapshots)/'
const ENTRY_POINTS = '^src/(index|[^/]+/index)\\.ts$'

const forbid = (name, comment, from, to) => ({ name, comment, severity: 'error', from, to })

module.exports = {
  options: { tsPreCompilationDeps: true, doNotFollow: { path: 'node_modules' }, exclude: { path: '\\.(css|svg)$' } },
  forbidden: [
    forbid('no-circle', 'No circles among files, type imports included.', {}, { circular: true }),
    forbid(
      'components-are-data',
      'Components import nothing above them.',
      { path: '^components/' },
      { path: '^(systems|src)/' },
    ),
    forbid('systems-below-src', 'No system imports from src.', { path: '^systems/' }, { path: '^src/' }),
    ...Object.entries(SYSTEMS).map(([system, below]) =>
      forbid(
        `${system}-depends-one-way`,
        'Systems depend on each other in one direction only.',
        { path: `^systems/${system}/` },
        { path: '^systems/[^/]+/', pathNot: `^systems/(${[system, 'math', ...below].join('|')})/` },
      ),
    ),
    forbid(
      'systems-are-listed',
      'A new system gets a line in the table above.',
      { path: '^systems/[^/]+/', pathNot: `^systems/(${Object.keys(SYSTEMS).join('|')})/` },
      {},
    ),
    forbid(
      'through-the-index',
      'A system is imported through its index. AssemblyScript cannot read those, and so is exempt.',
      { path: '^(systems/[^/]+/|src/)', pathNot: '/assembly/' },
      { path: '^systems/[^/]+/', pathNot: ['^$1.*', '^systems/[^/]+/index\\.ts$'] },
    ),
    forbid(
      'face-below-add-ons',
      'The public face imports no add-on.',
      { path: PUBLIC_FACE },
      { path: '^src/', pathNot: PUBLIC_FACE },
    ),
    forbid(
      'library-runs-anywhere',
      'Only the command imports from Node.',
      { pathNot: '^src/cli/' },
      { dependencyTypes: ['core'] },
    ),
    forbid(
      'library-below-programs',
      'The library imports neither scenarios, the page nor the command.',
      { pathNot: [PROGRAMS, '^src/scenarios/'] },
      { path: [PROGRAMS, '^src/scenarios/'] },
    ),
    forbid(
      'public-entry-points-only',
      'A user could have written these.',
      { path: '^src/(scenarios|navigation|grid|3d|tactics|trees)/', pathNot: '^src/scenarios/index\\.ts$' },
      { path: '^(components|systems|src)/', pathNot: ['^src/$1/', ENTRY_POINTS] },
    ),
    {
      ...forbid('no-folder-circle', 'No circles among folders.', { path: '^(systems|src)/[^/]+$' }, { circular: true }),
      scope: 'folder',
    },
  ],
}

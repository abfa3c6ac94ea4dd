import { cpSync, existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fail } from '../../systems/checks.js'
import { writing } from './files.js'
import { print } from './output.js'
import { DIST, MANIFEST } from './project/installation.js'

const STARTER = join(DIST, '../examples/starter')
const GAME_FILES = ['game.mjs', 'game.test.mjs']

const SCRIPTS = {
  dev: 'prowl dev game.mjs',
  test: 'node --test game.test.mjs',
  run: 'prowl run game.mjs --seconds 60 --record run.json --save run.prowl',
  replay: 'prowl replay run.json --scenario game.mjs',
  soak: 'prowl soak game.mjs',
  bench: 'prowl bench game.mjs',
  sweep: 'prowl sweep game.mjs --seeds 1-10 --seconds 30',
  check: 'prowl check game.mjs',
  diagram: 'prowl diagram game.mjs',
  list: 'prowl list game.mjs',
  level: 'prowl level',
  diff: 'prowl diff run.prowl',
}

function manifest(): string {
  const { name, version, peerDependencies, devDependencies } = MANIFEST
  const project = {
    private: true,
    type: 'module',
    scripts: SCRIPTS,
    dependencies: { bitecs: peerDependencies.bitecs, [name]: `^${version}` },
    devDependencies: { 'pixi.js': peerDependencies['pixi.js'], vite: devDependencies.vite },
  }
  return `${JSON.stringify(project, null, 2)}\n`
}

/** Writes a small game with its test. No file that is there already is changed. */
export function initCommand(folder = '.'): void {
  const isThere = (file: string): boolean => existsSync(join(folder, file))
  const taken = GAME_FILES.find(isThere)
  if (taken) fail(`${join(folder, taken)} is there already, so nothing was written. Give another folder.`)
  const others = Object.entries({
    'package.json': manifest(),
    '.gitignore': 'node_modules\nprowl-soak\nrun.json\nrun.prowl\n',
  }).filter(([file]) => !isThere(file))
  const hadManifest = isThere('package.json')
  writing(folder, () => {
    mkdirSync(folder, { recursive: true })
    for (const file of GAME_FILES) cpSync(join(STARTER, file), join(folder, file))
    for (const [file, text] of others) writeFileSync(join(folder, file), text, { flag: 'wx' })
  })
  print(`Wrote ${[...GAME_FILES, ...others.map(([file]) => file)].join(', ')}${folder === '.' ? '' : ` in ${folder}`}.`)
  if (!hadManifest)
    return print(
      'In that folder, run npm install, and then npm run dev or npm test.\nTwo scripts take a file: npm run level -- map.tmx, and npm run diff -- other.prowl.',
    )
  print(
    `package.json was left as it is. It needs ${MANIFEST.name} and bitecs, and for the workbench vite and pixi.js. Scripts to add:`,
  )
  print(JSON.stringify(SCRIPTS, null, 2))
}

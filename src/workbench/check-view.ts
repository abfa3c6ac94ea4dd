import { checkKeys, checkList, checkOneOf, checkOptional, checkType } from '../../systems/checks.js'
import type { Scenario } from '../index.js'
import { OVERLAYS } from '../pixi/index.js'
import type { OwnOverlay, View } from './view.js'

const FUNCTIONS = ['paint', 'camera', 'scenery', 'animate', 'readouts', 'caption', 'result', 'snap'] as const

export function viewOf(scenario: Scenario): View {
  return scenario.view ?? {}
}

const USUAL_OVERLAYS = ['states', 'sight', 'paths']

/** A scenario's own overlays by their titles, and then the built-in ones by their names. */
export function overlaysOf(
  scenario: Scenario,
): [name: string, overlay: Pick<OwnOverlay, 'title' | 'legend' | 'color'>][] {
  const own = (viewOf(scenario).overlays ?? []).filter((overlay) => typeof overlay !== 'string')
  return [...own.map((overlay): [string, OwnOverlay] => [overlay.title, overlay]), ...Object.entries(OVERLAYS)]
}

export function isShownAtFirst(scenario: Scenario, name: string): boolean {
  return (viewOf(scenario).overlays ?? USUAL_OVERLAYS).some(
    (overlay) => name === (typeof overlay === 'string' ? overlay : overlay.title),
  )
}

export function checkView(scenario: Scenario): void {
  const view = viewOf(scenario)
  const label = `Scenario "${scenario.name}": view`
  const actions = Object.keys(scenario.inputs ?? {})
  checkKeys(label, view, [...FUNCTIONS, 'overlays', 'creatures', 'keys', 'tools', 'tool'])
  for (const name of FUNCTIONS) checkOptional(`${label}.${name}`, view[name], 'function')
  for (const creature of checkList(`${label}.creatures`, view.creatures ?? []))
    checkType(`${label}: a creature`, creature, 'function')
  for (const overlay of checkList(`${label}.overlays`, view.overlays ?? [])) {
    if (typeof overlay === 'string') checkOneOf(`${label}: an overlay`, overlay, Object.keys(OVERLAYS))
    else {
      checkKeys(`${label}: an overlay`, overlay, ['title', 'legend', 'color', 'draw'])
      checkType(`${label}: an overlay's title`, overlay.title, 'string')
      checkType(`${label}: an overlay's draw`, overlay.draw, 'function')
    }
  }
  for (const [key, binding] of Object.entries(view.keys ?? {}))
    checkOneOf(`${label}.keys["${key}"].action`, binding?.action, actions)
  checkKeys(`${label}.tools`, view.tools ?? {}, actions)
  if (view.tool !== undefined) checkOneOf(`${label}.tool`, view.tool, actions)
}

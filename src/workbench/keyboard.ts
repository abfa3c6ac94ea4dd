import { NONE } from '../index.js'
import { viewOf } from './check-view.js'
import type { Direction } from './player.js'
import { DIRECTIONS } from './player.js'
import type { Workbench } from './workbench.js'

const { left, right, up, down } = DIRECTIONS
const KEYS: Record<string, Direction | undefined> = {
  ArrowLeft: left,
  KeyA: left,
  ArrowRight: right,
  KeyD: right,
  ArrowUp: up,
  KeyW: up,
  ArrowDown: down,
  KeyS: down,
}
const PAN_SHARE = 0.12

/** Keys that the focused control has a use for are left to it. */
function belongsToControl(event: KeyboardEvent): boolean {
  const target = event.target as HTMLElement
  if (event.ctrlKey || event.metaKey || event.altKey || target.closest('select, input[type=number], dialog'))
    return true
  return (
    ([' ', 'Enter'].includes(event.key) && target.matches('button, input, summary, a')) ||
    (event.code.startsWith('Arrow') && target.matches('[type=range], [type=radio]'))
  )
}

/** Once a control has been used, the keys are the game's again, unless the user is working through the controls by keyboard. */
function returnFocusToGame({ page }: Workbench): void {
  const focusStage = (): void => page.stage.focus({ preventScroll: true })
  let isBrowsing = false
  page.onAnywhere('keydown', ({ key, target }) => {
    isBrowsing = /^(Arrow|Page|Home|End)/.test(key)
    if (key === 'Enter' && (target as HTMLElement).matches(':is(select, [type=number]):not(dialog *)'))
      setTimeout(focusStage)
  })
  page.onAnywhere('keyup', () => (isBrowsing = false))
  page.onAnywhere('change', ({ target }) => target instanceof HTMLSelectElement && !isBrowsing && focusStage())
  page.onAnywhere('click', ({ target, detail }) => {
    const control = (target as HTMLElement).closest(
      'button, summary, canvas, [type=checkbox], [type=radio], .switch, form label',
    )
    if (detail > 0 && control && !control.closest('dialog')) setTimeout(focusStage)
  })
}

/** The arrows steer the player. With Shift, or where there is no player, they pan. */
export function listenToKeys(workbench: Workbench): void {
  const { page, play, stage } = workbench
  page.onAnywhere('keydown', (event) => {
    if (!workbench.session) return
    if (event.key === 'Escape' && !workbench.sweep.isOpen) workbench.inspector.select(NONE)
    if (belongsToControl(event)) return
    const { scenario } = workbench.session
    const binding = Object.entries(viewOf(scenario).keys ?? {}).find(
      ([key]) => key.toLowerCase() === event.key.toLowerCase(),
    )?.[1]
    const direction = binding ? undefined : KEYS[event.code]
    if (!direction && !binding) return
    event.preventDefault()
    if (direction && (event.shiftKey || !scenario.inputs?.move)) {
      const { x, y, width, height } = stage.view
      stage.centreOn({
        x: x + width * (0.5 + direction[0] * PAN_SHARE),
        y: y + height * (0.5 + direction[1] * PAN_SHARE),
      })
    } else if (event.repeat) return
    else if (direction) play.hold(event.code, direction)
    else if (binding) workbench.act(() => workbench.input({ action: binding.action }))
  })
  page.onAnywhere('keyup', (event) => play.letGo(event.code))
  page.onAnywhere('blur', () => play.letGo())
  if (!page.isWholePage)
    page.onAnywhere('focusout', ({ relatedTarget }) => page.root.contains(relatedTarget as Node) || play.letGo())
  returnFocusToGame(workbench)
}

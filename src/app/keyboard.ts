import { themeOf } from './art/themes.js'
import type { Workbench } from './workbench.js'

const DIRECTIONS: Record<string, readonly [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  KeyA: [-1, 0],
  ArrowRight: [1, 0],
  KeyD: [1, 0],
  ArrowUp: [0, -1],
  KeyW: [0, -1],
  ArrowDown: [0, 1],
  KeyS: [0, 1],
}
const PAN_SHARE = 0.12

/** Keys that the focused control has a use for are left to it. */
function belongsToControl(event: KeyboardEvent): boolean {
  const target = event.target as HTMLElement
  if (event.ctrlKey || event.metaKey || event.altKey || target.matches('select, input[type=number]')) return true
  return (
    (event.key === ' ' && target.matches('button, input, summary')) ||
    (event.code.startsWith('Arrow') && target.matches('[type=range], [type=radio]'))
  )
}

/** The arrows steer the player. With Shift, or where there is no player, they pan. */
export function listenToKeys(workbench: Workbench): void {
  const held = new Set<string>()
  const sendDirection = (): void => {
    const [x, y] = [0, 1].map((axis) =>
      Math.sign([...held].reduce((sum, code) => sum + (DIRECTIONS[code]?.[axis] ?? 0), 0)),
    )
    workbench.input({ action: 'move', x, y })
  }
  addEventListener('keydown', (event) => {
    if (belongsToControl(event)) return
    const { scenario } = workbench.session
    const direction = DIRECTIONS[event.code]
    const binding = themeOf(scenario.name).keys?.[event.key.toLowerCase()]
    if (!direction && !binding) return
    event.preventDefault()
    if (direction && (event.shiftKey || !scenario.inputs?.move)) {
      const { x, y, width, height } = workbench.stage.view
      workbench.stage.centreOn({
        x: x + width * (0.5 + direction[0] * PAN_SHARE),
        y: y + height * (0.5 + direction[1] * PAN_SHARE),
      })
    } else if (event.repeat) return
    else if (binding) workbench.input({ action: binding.action })
    else if (held.add(event.code)) sendDirection()
  })
  addEventListener('keyup', (event) => held.delete(event.code) && sendDirection())
  addEventListener('blur', () => {
    if (held.size === 0) return
    held.clear()
    sendDirection()
  })
}

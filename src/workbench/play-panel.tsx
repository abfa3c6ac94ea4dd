import { h, type VNode } from '../inspector/preact.js'
import { viewOf } from './check-view.js'
import type { Direction } from './player.js'
import { DIRECTIONS, toolsOf } from './player.js'
import { Workbench } from './workbench.js'

const ARROWS = { left: '←', up: '↑', down: '↓', right: '→' }

export interface Props {
  readonly workbench: Workbench
}

export function Readouts({ workbench: { page, readouts } }: Props): VNode {
  return (
    <div {...page.named('hud')}>
      {readouts.map(({ label, text, meter, urgent }) => (
        <div class={urgent ? 'urgent' : undefined}>
          <small>{label}</small>
          <b>{text}</b>
          {meter !== undefined && <meter value={meter} aria-label={label} />}
        </div>
      ))}
    </div>
  )
}

/** A long press would otherwise open a menu. */
const preventMenu = (event: Event): void => event.preventDefault()

/** A button for every key. They act as they are pressed, because a second finger makes no click. */
export function Keys({ workbench }: Props): VNode {
  const {
    page,
    play,
    session: { scenario },
  } = workbench
  const arrows = Object.entries(scenario.inputs?.move ? DIRECTIONS : {}).map(([name, direction]) => {
    const letGo = (): void => play.letGo(name)
    return (
      <button
        type="button"
        class="arrow"
        tabIndex={-1}
        aria-label={`Move ${name}`}
        onPointerDown={() => play.hold(name, direction as Direction)}
        onPointerUp={letGo}
        onPointerCancel={letGo}
        onPointerLeave={letGo}
        onContextMenu={preventMenu}
      >
        <kbd>{ARROWS[name as keyof typeof ARROWS]}</kbd>
      </button>
    )
  })
  const actions = Object.entries(viewOf(scenario).keys ?? {}).map(([key, { action, label }]) => {
    const press = (): void => workbench.act(() => workbench.input({ action }))
    // A click that no pointer made comes from the keyboard.
    return (
      <button
        type="button"
        aria-label={label}
        onPointerDown={press}
        onClick={(event) => event.detail > 0 || press()}
        onContextMenu={preventMenu}
      >
        <kbd>{key === ' ' ? 'Space' : key.toUpperCase()}</kbd> {label}
      </button>
    )
  })
  return (
    <div {...page.named('keys')}>
      {arrows}
      {actions}
    </div>
  )
}

/** What a click does. The form keeps its radios apart from those of any other workbench on the page. */
export function Tools({ workbench }: Props): VNode {
  const tools: [string | undefined, string][] = [
    [undefined, 'Select'],
    ...Object.entries(toolsOf(workbench.session.scenario)),
  ]
  return (
    <form {...workbench.page.named('tools')} class="row" aria-label="What a click does">
      {tools.map(([action, label]) => (
        <label key={action}>
          <input
            type="radio"
            name="tool"
            value={action ?? 'select'}
            checked={action === workbench.tool}
            onChange={() => workbench.act(() => void (workbench.tool = action))}
          />
          <span>{label}</span>
        </label>
      ))}
    </form>
  )
}

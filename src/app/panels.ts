import type { Parameter } from '../index.js'
import { element, swatch } from '../inspector/dom.js'
import { type OverlayName, OVERLAYS } from '../pixi/index.js'
import { parametersForPopulation, parseParameter, type RunOptions } from '../runs/run.js'
import type { Theme } from './art/theme.js'
import { attempt, part, setText } from './page.js'
import type { Session } from './session.js'
import type { Stage } from './stage.js'

/** What the panels need of the workbench. */
interface Controls {
  readonly stage: Stage
  readonly session: Session
  restart(changes: RunOptions): void
}

const TOOLS = {
  select: 'Select',
  build: 'Build or sell',
  spawn: 'Spawn',
  spawnCat: 'Spawn a cat',
  noise: 'Make a noise',
}

function overlaySwitches(): HTMLInputElement[] {
  return [...part('overlays').querySelectorAll('input')]
}

export function shownOverlays(): OverlayName[] {
  return overlaySwitches()
    .filter((input) => input.checked)
    .map((input) => input.name as OverlayName)
}

export function buildOverlaySwitches(workbench: Controls): void {
  for (const [name, { title, legend, color }] of Object.entries(OVERLAYS)) {
    const input = element('input', {
      type: 'checkbox',
      name,
      'aria-label': title,
      'aria-describedby': `legend-${name}`,
    })
    input.addEventListener('change', () =>
      workbench.stage.overlays?.shown[input.checked ? 'add' : 'delete'](name as OverlayName),
    )
    part('overlays').append(
      element(
        'label',
        { class: 'switch' },
        input,
        element('span', {}, swatch(color), title, element('small', { id: `legend-${name}` }, legend)),
      ),
    )
  }
}

function controlFor(name: string, spec: Parameter): HTMLInputElement | HTMLSelectElement {
  if ('choices' in spec)
    return element('select', { name }, ...spec.choices.map((choice) => element('option', {}, choice)))
  return element(
    'input',
    'min' in spec
      ? { name, type: 'number', min: spec.min, max: spec.max, step: spec.integer ? 1 : 'any' }
      : { name, type: 'checkbox' },
  )
}

function buildParameters(workbench: Controls): void {
  const { scenario } = workbench.session
  const fields = Object.entries(scenario.parameters ?? {}).map(([name, spec]) => {
    const control = controlFor(name, spec)
    const valueOf = (): ReturnType<typeof parseParameter> =>
      control.type === 'checkbox'
        ? (control as HTMLInputElement).checked
        : parseParameter(scenario, name, control.value)
    control.addEventListener(
      'change',
      () => void attempt(() => workbench.restart({ parameters: { [name]: valueOf() } })),
    )
    return element(
      'label',
      { class: 'field', title: spec.description },
      element(
        'span',
        {},
        name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`),
      ),
      control,
    )
  })
  part('parameters').replaceChildren(...fields)
}

function buildTools({ scenario }: Session, theme: Theme): void {
  const tools = Object.entries(TOOLS).filter(([action]) => action === 'select' || scenario.inputs?.[action])
  part('tools').replaceChildren(
    ...tools.map(([value, label]) =>
      element(
        'label',
        {},
        element('input', {
          type: 'radio',
          name: 'tool',
          value,
          ...(value === (theme.tool ?? 'select') && { checked: '' }),
        }),
        element('span', {}, label),
      ),
    ),
  )
  const keys = Object.entries(theme.keys ?? {}).map(([key, { label }]) => [
    key === ' ' ? 'Space' : key.toUpperCase(),
    label,
  ])
  const hints = [
    ...(scenario.inputs?.move ? [['Arrows or WASD', 'move']] : []),
    ...(scenario.inputs?.moveTo ? [['Click', 'swim there']] : []),
    ...keys,
  ]
  part('keys').replaceChildren(
    ...hints.map(([key, label]) => element('span', {}, element('kbd', {}, key), ` ${label}`)),
  )
}

/** Brings the controls into line with a run that has just started. They are built again only for another scenario, so that focus is kept. */
export function showSession(workbench: Controls, theme: Theme, isNewScenario: boolean): void {
  const { session } = workbench
  const { scenario, run, customLevel } = session
  if (isNewScenario) {
    buildParameters(workbench)
    buildTools(session, theme)
    for (const input of overlaySwitches()) input.checked = theme.overlays.includes(input.name as OverlayName)
  }
  for (const control of part('parameters').querySelectorAll<HTMLInputElement>('[name]'))
    Object.assign(control, {
      value: String(run.parameters[control.name]),
      checked: run.parameters[control.name] === true,
    })
  setText(part('description'), scenario.description ?? '')
  part<HTMLSelectElement>('scenario').value = scenario.name
  part<HTMLInputElement>('seed').value = String(run.ai.seed)
  part<HTMLSelectElement>('kernels').value = run.ai.kernels
  part<HTMLInputElement>('population').value = String(run.ai.agentCount)
  for (const id of ['population', 'sweep']) part<HTMLInputElement>(id).disabled = !parametersForPopulation(scenario, 1)
  part('own-level').hidden = !customLevel
}

export function showStatus({ run, target }: Session, theme: Theme, hash: string): void {
  const { ai } = run
  setText(part('tick'), String(ai.tick))
  setText(part('agents'), ai.agentCount.toLocaleString('en'))
  setText(part('hash'), target === undefined ? hash && `hash ${hash}` : `going to tick ${target}`)
  const readings = theme.readings?.(run) ?? []
  const hud = part('hud')
  if (hud.dataset.shown === JSON.stringify(readings)) return
  hud.dataset.shown = JSON.stringify(readings)
  hud.replaceChildren(
    ...readings.map(({ label, text, meter, urgent }) =>
      element(
        'div',
        urgent ? { class: 'urgent' } : {},
        element('small', {}, label),
        element('b', {}, text),
        ...(meter === undefined ? [] : [element('meter', { value: meter, 'aria-label': label })]),
      ),
    ),
  )
}

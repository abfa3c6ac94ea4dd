import type { Parameter, Scenario } from '../index.js'
import { element, swatch } from '../inspector/dom.js'
import { OVERLAYS } from '../pixi/index.js'
import { MAX_AGENTS } from '../pixi/overlays.js'
import { parametersForPopulation, parseParameter, type RunOptions } from '../runs/run.js'
import { viewOf } from './check-view.js'
import { type Page, setText } from './page.js'
import type { Session } from './session.js'

/** What the panel needs of the workbench. */
interface Controls {
  readonly session: Session
  restart(changes: RunOptions): void
}

const FEW_PARAMETERS = 4
const USUAL_OVERLAYS = ['states', 'sight', 'paths']

function controlFor(name: string, spec: Parameter): HTMLInputElement | HTMLSelectElement {
  const naming = { name, 'aria-label': name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`) }
  if ('choices' in spec)
    return element('select', naming, ...spec.choices.map((choice) => element('option', {}, choice)))
  if (!('min' in spec)) return element('input', { ...naming, type: 'checkbox' })
  return element('input', { ...naming, type: 'number', min: spec.min, max: spec.max, step: spec.integer ? 1 : 'any' })
}

/** The scenario's description, parameters and overlays. */
export class SetupPanel {
  constructor(
    private readonly page: Page,
    private readonly controls: Controls,
  ) {}

  /** The names of the built-in overlays that are on, and the titles of the scenario's own. */
  shownOverlays(): string[] {
    return this.switches().flatMap((input) => (input.checked ? input.name : []))
  }

  /** The controls are built again only for another scenario or edition, so that focus is kept. */
  show(before: Scenario | undefined): void {
    const { page } = this
    const { scenario, run, customLevel } = this.controls.session
    if (scenario !== before) {
      this.buildParameters(scenario)
      this.buildOverlays(scenario, scenario.name === before?.name)
    }
    page.clearRefusals()
    this.showValues()
    const { text = '', code = '' } = viewOf(scenario).caption?.(run) ?? {}
    setText(page.part('description'), scenario.description ?? '')
    page.part('caption').replaceChildren(text, code && element('code', {}, code))
    for (const name of ['population', 'sweep'])
      page.part<HTMLInputElement>(name).disabled = !parametersForPopulation(scenario, 1)
    page.part('own-level').hidden = !customLevel
  }

  /** Puts the values that the run is using into every field. */
  showValues(): void {
    const { scenario, ai, parameters } = this.controls.session.run
    for (const control of this.page.part('parameters').querySelectorAll<HTMLInputElement>('[name]'))
      Object.assign(control, { value: String(parameters[control.name]), checked: parameters[control.name] === true })
    for (const [name, value] of Object.entries({
      scenario: scenario.name,
      seed: ai.seed,
      kernels: ai.kernels,
      population: ai.agentCount,
    }))
      this.page.part<HTMLInputElement>(name).value = String(value)
  }

  private switches(): HTMLInputElement[] {
    return [...this.page.part('overlays').querySelectorAll('input')]
  }

  private buildParameters(scenario: Scenario): void {
    const fields = Object.entries(scenario.parameters ?? {}).flatMap(([name, spec]) => {
      const control = controlFor(name, spec)
      const valueOf = (): ReturnType<typeof parseParameter> =>
        control.type === 'checkbox'
          ? (control as HTMLInputElement).checked
          : parseParameter(scenario, name, control.value)
      this.page.onField(
        control,
        () => this.controls.restart({ parameters: { [name]: valueOf() } }),
        () => this.showValues(),
      )
      const range = 'min' in spec ? ` (${spec.min.toLocaleString('en')} to ${spec.max.toLocaleString('en')})` : ''
      return [
        element('div', { class: 'field' }, control.ariaLabel ?? name, control),
        element('small', {}, spec.description + range),
      ]
    })
    const list = this.page.part('parameters')
    list.replaceChildren(...fields)
    // A long list goes last, where it pushes nothing else out of sight.
    const section = list.parentElement as HTMLElement
    section.hidden = fields.length === 0
    if (fields.length <= 2 * FEW_PARAMETERS) this.page.part('caption').after(section)
    else this.page.part('setup').append(section)
  }

  private buildOverlays(scenario: Scenario, keepsChoices: boolean): void {
    const { overlays = USUAL_OVERLAYS } = viewOf(scenario)
    const chosen = new Map(keepsChoices ? this.switches().map(({ name, checked }) => [name, checked]) : [])
    const own = overlays.flatMap((overlay) => (typeof overlay === 'string' ? [] : [[overlay.title, overlay] as const]))
    const switches = [...own, ...Object.entries(OVERLAYS)].map(([name, { title, legend = '', color = '#d7dfe9' }]) => {
      const input = element('input', { type: 'checkbox', name, 'aria-label': title, 'aria-description': legend })
      input.checked =
        chosen.get(name) ?? overlays.some((overlay) => name === (typeof overlay === 'string' ? overlay : overlay.title))
      return element(
        'label',
        { class: 'switch' },
        input,
        element('span', {}, swatch(color), title, element('small', {}, legend)),
      )
    })
    this.page
      .part('overlays')
      .replaceChildren(...switches, element('small', {}, `They are drawn for at most ${MAX_AGENTS} agents in view.`))
  }
}

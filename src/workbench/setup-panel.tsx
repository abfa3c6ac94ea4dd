import type { Parameter } from '../index.js'
import { Fragment, h, type VNode } from '../inspector/preact.js'
import { Swatch } from '../inspector/widgets.js'
import { MAX_AGENTS } from '../pixi/overlays.js'
import type { RunOptions } from '../runs/run.js'
import { parametersForPopulation, parseParameter } from '../runs/run.js'
import { wholeNumberOf, writeAddress } from './address.js'
import { overlaysOf, viewOf } from './check-view.js'
import { looseFiles } from './dropped-files.js'
import { Field } from './fields.js'
import type { Action } from './notices.js'
import type { Props } from './play-panel.js'
import { inWords } from './player.js'

const FEW_PARAMETERS = 4
const MAX_POPULATION = 100_000

function Parameters({ workbench }: Props): VNode {
  const { scenario, parameters } = workbench.session.run
  const fieldOf = ([name, spec]: [string, Parameter]): VNode => (
    <Field
      key={name}
      workbench={workbench}
      isParameter
      name={name}
      label={inWords(name)}
      value={parameters[name]}
      choices={'choices' in spec ? spec.choices : undefined}
      limits={'min' in spec ? { min: spec.min, max: spec.max, step: spec.integer ? 1 : 'any' } : undefined}
      apply={(text) => workbench.restart({ parameters: { [name]: parseParameter(scenario, name, text) } })}
    >
      <small>
        {spec.description}
        {'min' in spec &&
          spec.max < Number.MAX_SAFE_INTEGER &&
          ` (${spec.min.toLocaleString('en')} to ${spec.max.toLocaleString('en')})`}
      </small>
    </Field>
  )
  return (
    <details open>
      <summary>Parameters</summary>
      <div {...workbench.page.named('parameters')}>{Object.entries(scenario.parameters ?? {}).map(fieldOf)}</div>
    </details>
  )
}

function Stress({ workbench }: Props): VNode {
  const { session, page } = workbench
  const isFixed = !parametersForPopulation(session.scenario, 1)
  const useKernels = (kernels: string): void => {
    session.useKernels(kernels as RunOptions['kernels'])
    if (page.isWholePage) writeAddress(session.run, session.kernels)
  }
  const populate = (text: string): void =>
    workbench.restart({
      parameters: parametersForPopulation(session.scenario, wholeNumberOf('The population', text, 1, MAX_POPULATION)),
    })
  return (
    <details open>
      <summary>Stress</summary>
      <Field
        workbench={workbench}
        name="population"
        label="Population"
        value={session.firstPopulation}
        limits={{ min: 1, max: MAX_POPULATION }}
        disabled={isFixed}
        apply={populate}
      />
      <Field
        workbench={workbench}
        name="kernels"
        label="Kernels"
        value={session.run.ai.kernels}
        choices={[
          ['simd', 'SIMD'],
          ['js', 'TypeScript'],
        ]}
        apply={useKernels}
      />
      <button
        {...page.named('sweep')}
        type="button"
        disabled={isFixed}
        onClick={() => workbench.act(() => workbench.sweep.start())}
      >
        Sweep populations
      </button>
    </details>
  )
}

function Overlays({ workbench }: Props): VNode {
  const shown = workbench.shownOverlays()
  return (
    <details open>
      <summary>Overlays</summary>
      <div {...workbench.page.named('overlays')}>
        {overlaysOf(workbench.session.scenario).map(([name, { title, legend = '', color = '#d7dfe9' }]) => (
          <label class="switch" key={name}>
            <input
              type="checkbox"
              name={name}
              aria-label={title}
              aria-description={legend}
              checked={shown.includes(name)}
              onChange={() => workbench.act(() => void workbench.overlays.set(name, !shown.includes(name)))}
            />
            <span>
              <Swatch color={color} />
              {title}
              <small>{legend}</small>
            </span>
          </label>
        ))}
        <small>They are drawn for at most {MAX_AGENTS} agents in view.</small>
      </div>
    </details>
  )
}

const bringIntoView = (part: HTMLElement | null): void =>
  void (part && queueMicrotask(() => part.scrollIntoView({ block: 'nearest' })))

/** The ways in which the map that was opened could be read. */
function MapChoices({ workbench }: Props): VNode | null {
  const { map } = workbench.files
  if (!map?.choices.level && !map?.choices.solid) return null
  const { level, solid = [] } = map.options
  const choose = (options: typeof map.options): void =>
    workbench.act(() => workbench.files.openMap({ ...map, options }))
  const toggle = (name: string): void =>
    choose({ level, solid: solid.includes(name) ? solid.filter((other) => other !== name) : [...solid, name] })
  return (
    <fieldset key={map.path} ref={bringIntoView} {...workbench.page.named('map')}>
      <legend>{map.path}</legend>
      {map.choices.level && (
        <Field
          workbench={workbench}
          name="map-level"
          label="Level"
          value={level ?? ''}
          choices={[...(level ? [] : [['', '(the first)'] as const]), ...map.choices.level]}
          apply={(name) => choose({ ...map.options, level: name })}
        />
      )}
      {map.choices.solid?.map((name) => (
        <label class="switch" key={name}>
          <input type="checkbox" checked={solid.includes(name)} onChange={() => toggle(name)} />
          {name} is solid
        </label>
      ))}
    </fieldset>
  )
}

function Files({ workbench }: Props): VNode {
  const { page, files, session } = workbench
  const button = (name: string, label: string, action: Action): VNode => (
    <button {...page.named(name)} type="button" onClick={() => workbench.act(action)}>
      {label}
    </button>
  )
  const pick = (picker: HTMLInputElement): void => {
    const picked = looseFiles(picker.files ?? [])
    picker.value = ''
    workbench.act(() => files.open(picked))
  }
  return (
    <details open>
      <summary>Files</summary>
      <div class="row">
        {button('save-snapshot', 'Save snapshot', () => files.saveSnapshot())}
        {button('save-replay', 'Save replay', () => files.saveReplay())}
        {button('open', 'Open…', () => page.root.querySelector<HTMLElement>('[type=file]')?.click())}
        {session.customLevel && button('own-level', 'Use its own level', () => files.closeMap())}
        <input
          {...page.named('picker')}
          type="file"
          multiple
          hidden
          aria-label="Files to open"
          onChange={(event) => pick(event.currentTarget)}
        />
      </div>
      <p>
        <small>Or drop a snapshot, a replay, a level, or the folder of a map on the page.</small>
      </p>
    </details>
  )
}

/** What this run is about. On a narrow screen it goes straight under the picture. */
export function Caption({ workbench: { page, session, caption } }: Props): VNode {
  return (
    <div {...page.named('story')}>
      <p {...page.named('description')}>{session.scenario.description}</p>
      <p {...page.named('caption')}>
        {caption?.text}
        {caption?.code && <code>{caption.code}</code>}
      </p>
    </div>
  )
}

export function SetupPanel({ workbench }: Props): VNode {
  const { session } = workbench
  const count = Object.keys(session.scenario.parameters ?? {}).length
  // A long list of parameters goes last, where it pushes nothing else out of sight.
  return (
    <>
      <MapChoices workbench={workbench} />
      {count > 0 && count <= FEW_PARAMETERS && <Parameters workbench={workbench} />}
      <Stress workbench={workbench} />
      <Overlays workbench={workbench} />
      <Files workbench={workbench} />
      {count > FEW_PARAMETERS && <Parameters workbench={workbench} />}
    </>
  )
}

export function About({ workbench: { page, scenarios } }: Props): VNode {
  const games = [...scenarios.values()]
    .filter((scenario) => scenario.inputs?.move ?? viewOf(scenario).result)
    .map(({ name }) => name)
  return (
    <p {...page.named('about')}>
      Prowl is game-agent AI for the web. Here you can watch it, rewind it and ask any agent why.{' '}
      {games.length > 0 && scenarios.size > 1 && `You can play ${new Intl.ListFormat('en').format(games)}. `}
      {page.docs !== undefined && (
        <a href={page.docs} target="_blank">
          Read the docs
        </a>
      )}
    </p>
  )
}

import type { Inspection } from '../debug/index.js'
import { inspect } from '../debug/index.js'
import type { Explanation } from '../extend/runner.js'
import type { Ref } from '../index.js'
import { agent, isAlive, NONE } from '../index.js'
import { simulationOf } from '../simulation/face.js'
import { type Rows, sectionsOf, transitionRows } from './agent-sections.js'
import { AgentWatch } from './agent-watch.js'
import { MachineDiagram } from './machine-diagram.js'
import { MachineRows } from './machine-rows.js'
import { Fragment, h, type VNode } from './preact.js'
import { TreeDiagram } from './tree-diagram.js'
import { TuningPanel } from './tuning-panel.js'
import { NumberField, Panel } from './widgets.js'

interface Props {
  readonly watch: AgentWatch
}

/** Each agent's number in a text becomes a button that selects it. */
function Linked({ watch, text }: Props & { text: string }): VNode {
  const link = (piece: string): VNode => (
    <button
      type="button"
      class="prowl-link"
      data-ref={piece.slice(1)}
      onClick={() => watch.select(Number(piece.slice(1)) as Ref)}
    >
      {piece}
    </button>
  )
  return <>{text.split(/(#\d+)/).map((piece, index) => (index % 2 ? link(piece) : piece))}</>
}

function Section({ watch, heading, rows }: Props & { heading: string; rows: Rows | undefined }): VNode | null {
  if (!rows?.length) return null
  return (
    <>
      <h3>{heading}</h3>
      <table>
        {rows.map((cells) => (
          <tr>
            {cells.map((text) => (
              <td>
                <Linked watch={watch} text={text} />
              </td>
            ))}
          </tr>
        ))}
      </table>
    </>
  )
}

function SourceView({ watch }: Props): VNode | null {
  const { source, desk } = watch
  if (!source) return null
  const close = (): void => {
    watch.source = undefined
    desk.redraw()
  }
  return (
    <aside class="prowl-source" aria-label="Source">
      <header>
        <b>{source.title}</b>
        {source.file && (
          <button
            type="button"
            class="prowl-link"
            title="Open in your editor"
            onClick={() => desk.finder?.open(source.file as string)}
          >
            {source.place}
          </button>
        )}
        <button type="button" aria-label="Close the source" onClick={close}>
          ×
        </button>
      </header>
      <pre>{source.code}</pre>
    </aside>
  )
}

function treesOf({ ai, selected }: AgentWatch): [name: string, root: Explanation][] {
  return [...simulationOf(ai).extensions.values()].flatMap(({ name, runner }) => {
    const root = runner?.explain?.(agent(ai, selected).entity) as Explanation | undefined
    return root ? [[name, root]] : []
  })
}

/** What it is doing and why come first, and its details after. */
function Living({ watch, inspection }: Props & { inspection: Inspection }): VNode {
  const { ai, selected } = watch
  const { machine, state, stack } = inspection
  const recent = watch.chronicle.recent(selected)
  const { Now, ...rest } = sectionsOf(
    agent(ai, selected),
    inspection,
    transitionRows(recent, ai.tickRate),
    watch.forces,
  )
  const last = recent.transitions.find((transition) => transition.machine === machine?.name)
  return (
    <>
      <Section watch={watch} heading="Now" rows={Now} />
      {machine && (
        <MachineDiagram
          machine={machine}
          current={state}
          suspended={stack}
          last={last}
          onSource={(subject) => void watch.showSource(subject)}
        />
      )}
      {machine && <h3>Ways out</h3>}
      {machine && <MachineRows watch={watch} inspection={inspection} />}
      {treesOf(watch).map(([name, root]) => (
        <Fragment key={name}>
          <h3>Tree {name}</h3>
          <TreeDiagram watch={watch} name={name} root={root} />
        </Fragment>
      ))}
      <TuningPanel key={selected} watch={watch} />
      {Object.entries(rest).map(([heading, rows]) => (
        <Section key={heading} watch={watch} heading={heading} rows={rows} />
      ))}
    </>
  )
}

function Missing({ watch }: Props): VNode {
  const { ai, selected } = watch
  if (selected === NONE) return <p>Select an agent to see why it does what it does.</p>
  const recent = watch.chronicle.recent(selected)
  return (
    <>
      <p>Agent #{selected} is not in the world now.</p>
      <Section
        watch={watch}
        heading="Recent transitions"
        rows={recent.transitions.length > 0 ? transitionRows(recent, ai.tickRate) : undefined}
      />
    </>
  )
}

/** Why one agent does what it does. */
export function AgentPanel({ watch }: Props): VNode {
  const { ai, selected } = watch
  const inspection = isAlive(ai, selected) ? inspect(ai, selected) : undefined
  const find = (text: string): void => {
    if (Number.isSafeInteger(Number(text)) && Number(text) > 0) watch.select(Number(text) as Ref)
  }
  return (
    <Panel label="Inspector">
      <header>
        <h2>{inspection ? `${inspection.machine?.name ?? 'agent'} #${selected}` : 'Inspector'}</h2>
        <NumberField min={1} placeholder="#" aria-label="Find an agent by number" value="" onValue={find} />
        <button type="button" aria-label="Previous agent" onClick={() => watch.selectNext(-1)}>
          ‹
        </button>
        <button type="button" aria-label="Next agent" onClick={() => watch.selectNext(1)}>
          ›
        </button>
      </header>
      {inspection ? <Living watch={watch} inspection={inspection} /> : <Missing watch={watch} />}
      <SourceView watch={watch} />
    </Panel>
  )
}

import type { InstalledState, Row } from '../../systems/fsm/index.js'
import { cooldownTicksLeft, installedStateOf, tableOf } from '../../systems/fsm/index.js'
import { describeValue } from '../debug/data.js'
import type { Inspection } from '../debug/index.js'
import type { Machine } from '../index.js'
import { agent } from '../index.js'
import { simulationOf } from '../simulation/face.js'
import { AgentWatch } from './agent-watch.js'
import { withDelay } from './chronicle.js'
import { h, type VNode } from './preact.js'
import { subjectOfRow } from './sources.js'
import { ago } from './verdicts.js'

function describeGuard({ verdicts, selected }: AgentWatch, row: Row, since: number): string | undefined {
  const latest = verdicts.latest(selected, row)
  return latest && latest.secondsAgo <= since ? `${latest.verdict}${ago(latest)}` : undefined
}

/** Why a row has not fired. */
function describeRow(watch: AgentWatch, row: Row, { timers }: Inspection): string {
  const { ai, selected, verdicts } = watch
  const { fsm } = simulationOf(ai)
  const { entity, timeInState } = agent(ai, selected)
  const { machine, state } = installedStateOf(fsm, entity) as InstalledState
  const secondsLeft = timers.find((timer) => timer.row === (row.choice?.[0] ?? row).index)?.secondsLeft
  const cooling = cooldownTicksLeft(fsm, machine, row, entity) / ai.tickRate
  const score = verdicts.latest(selected, row.scoring)
  const guard = describeGuard(watch, row.choice?.[0] ?? row, row.source === state ? timeInState : Infinity)
  const reasons = [
    secondsLeft ? `${secondsLeft.toFixed(2)} s off` : row.message && 'waiting',
    !secondsLeft && guard,
    cooling > 0 && `cooling for ${cooling.toFixed(2)} s`,
    score && `score ${describeValue(score.verdict)}${ago(score)}`,
    row.reenter === false && row.target && state.path.includes(row.target) && 'there already',
  ]
  return reasons.filter(Boolean).join(', ') || 'not asked yet'
}

/** Each row that could take the agent out of its state, in the order in which they are asked. */
export function MachineRows({ watch, inspection }: { watch: AgentWatch; inspection: Inspection }): VNode {
  const machine = inspection.machine as Machine
  const { rows, states } = tableOf(machine)
  const path = states.find(({ name }) => name === inspection.state)?.path ?? []
  const own = [tableOf(machine).global, ...path].flatMap((state) => rows.filter(({ source }) => source === state))
  const labelOf = ({ reason, target, action, index, scoring }: Row): string => {
    const timer = inspection.timers.find(({ row }) => row === index)
    return `${timer ? withDelay(reason, timer.seconds) : reason}${scoring && !reason.includes(scoring.name) ? ` by ${scoring.name}` : ''} → ${target?.name ?? action}`
  }
  return (
    <table>
      {own.map((row) => (
        <tr>
          <td>
            <button type="button" class="prowl-link" onClick={() => void watch.showSource(subjectOfRow(machine, row))}>
              {labelOf(row)}
            </button>
          </td>
          <td>{describeRow(watch, row, inspection)}</td>
        </tr>
      ))}
      {own.length === 0 && (
        <tr>
          <td>none</td>
        </tr>
      )}
    </table>
  )
}

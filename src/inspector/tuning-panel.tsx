import { Flag } from '../../components/flags.js'
import type { Ai, Ref } from '../index.js'
import { agent } from '../index.js'
import type { Setting, Tuning } from '../runs/tuning.js'
import { settingsOf, TUNABLE } from '../runs/tuning.js'
import { simulationOf } from '../simulation/face.js'
import { AgentWatch } from './agent-watch.js'
import { Component, h, type VNode } from './preact.js'
import { NumberField } from './widgets.js'

/** A slider goes up to this many times the value that its setting was first seen with. */
const SLIDER_REACH = 4

const rounded = (value: number): number => Number(value.toPrecision(4))

/** Those that an agent has, with their values. */
function readSettings(ai: Ai, ref: Ref): Partial<Record<Setting, number>> {
  const {
    agents: { Body },
    present: { steering, senses },
  } = simulationOf(ai)
  const { entity } = agent(ai, ref)
  const moving = Body.flags[entity] & Flag.Steers ? steering?.Steering : undefined
  const seeing = Body.flags[entity] & Flag.Senses ? senses?.Perception : undefined
  return {
    ...(moving && {
      'steering.maxSpeed': moving.maxSpeed[entity],
      'steering.maxForce': moving.maxForce[entity],
      'steering.mass': moving.mass[entity],
      'steering.neighborRadius': moving.neighborRadius[entity],
    }),
    ...(seeing && {
      'perception.range': seeing.range[entity],
      'perception.fov': 2 * Math.acos(Math.max(seeing.coneCosine[entity], -1)),
      'perception.memorySeconds': seeing.memoryTicks[entity] / ai.tickRate,
    }),
    radius: Body.radius[entity],
  }
}

function codeOf(tunings: readonly Tuning[], comment: string): string {
  const options = JSON.stringify(settingsOf(tunings), null, 1).replace(/"/g, '').replace(/\s+/g, ' ')
  return `// Options of attach or configure, for ${comment}\n${options}`
}

/** Sliders for the selected agent's settings, or those of all its kind, and the changes as code. */
export class TuningPanel extends Component<{ watch: AgentWatch }> {
  private readonly limits = new Map<Setting, number>()

  render(): VNode {
    const { watch } = this.props
    const { ai, selected, desk, tuningScope: scope } = watch
    const { kind } = agent(ai, selected)
    const subjects = { agent: selected, kind }
    const made = desk
      .tunings()
      .filter((tuning) => tuning.subject === subjects[tuning.scope] && (scope === 'agent' || tuning.scope === 'kind'))
    const code = codeOf(made, scope === 'agent' ? `agent ${selected}` : `agents of kind ${kind}`)
    const choose = (chosen: string): void => {
      watch.tuningScope = chosen as Tuning['scope']
      desk.redraw()
    }
    return (
      <details class="prowl-tuning">
        <summary>Tune</summary>
        <select aria-label="Tune for" value={scope} onChange={(event) => choose(event.currentTarget.value)}>
          <option value="agent">this agent</option>
          <option value="kind">all of its kind</option>
        </select>
        {(Object.entries(readSettings(ai, selected)) as [Setting, number][]).map(([setting, value]) =>
          this.slider({ scope, subject: subjects[scope], setting, value }),
        )}
        {made.length > 0 && <pre>{code}</pre>}
        {made.length > 0 && (
          <button type="button" onClick={() => void navigator.clipboard?.writeText(code)}>
            Copy as code
          </button>
        )}
      </details>
    )
  }

  private slider(tuning: Tuning): VNode {
    const { setting, value } = tuning
    const name = setting.slice(setting.indexOf('.') + 1)
    const highest = setting === 'perception.fov' ? 2 * Math.PI : Infinity
    if (!(value <= (this.limits.get(setting) ?? -1)) && Number.isFinite(value))
      this.limits.set(setting, Math.min(SLIDER_REACH * (value || 1), highest))
    const max = this.limits.get(setting) ?? 1000
    const tune = (text: string): void => {
      if (text !== '')
        this.props.watch.desk.tune({
          ...tuning,
          value: rounded(Math.min(Math.max(Number(text), TUNABLE[setting]), highest)),
        })
    }
    return (
      <div class="prowl-slider" key={setting}>
        <span aria-hidden="true">{name}</span>
        <input
          type="range"
          aria-label={name}
          min={0}
          max={max}
          step="any"
          value={value}
          onInput={(event) => tune(event.currentTarget.value)}
        />
        <NumberField
          aria-label={`${name} as a number`}
          step="any"
          value={Number.isFinite(value) ? rounded(value) : ''}
          onValue={tune}
        />
      </div>
    )
  }
}

import { Flag } from '../../components/flags.js'
import type { Ai, Input, Ref } from '../index.js'
import { agent, configure, listAgents } from '../index.js'
import type { AgentSettings } from '../parts/agent-options.js'

/** The settings that can be tuned by hand, each with its least value. */
export const TUNABLE = {
  'steering.maxSpeed': 0,
  'steering.maxForce': 0,
  'steering.mass': 0.01,
  'steering.neighborRadius': 0,
  'perception.range': 0,
  'perception.fov': 0,
  'perception.memorySeconds': 0,
  radius: 0.01,
} as const

export type Setting = keyof typeof TUNABLE

/** A setting's new value, for the agent with a Ref or for all of a kind. */
export interface Tuning {
  readonly scope: 'agent' | 'kind'
  readonly subject: number
  readonly setting: Setting
  readonly value: number
}

const ACTION = /^tune (agent|kind) (\S+)$/

/** A tuning is an input, so that it is recorded and replayed as any other is. */
export function inputOf({ scope, subject, setting, value }: Tuning): Required<Input> {
  return { action: `tune ${scope} ${setting}`, x: subject, y: value }
}

/** Undefined for any other input. */
export function tuningOf({ action, x = 0, y = 0 }: Input): Tuning | undefined {
  const [, scope, setting] = ACTION.exec(action) ?? []
  return Object.hasOwn(TUNABLE, setting) ? ({ scope, subject: x, setting, value: y } as Tuning) : undefined
}

/** As options of `attach` or `configure`. Of two for one setting, the later counts. */
export function settingsOf(tunings: readonly Tuning[]): AgentSettings {
  const settings: Record<string, number | object> = {}
  for (const { setting, value } of tunings) {
    const [group, name] = setting.split('.')
    settings[group] = name ? { ...(settings[group] as object), [name]: value } : value
  }
  return settings
}

function hasSetting(ai: Ai, ref: Ref, setting: Setting): boolean {
  const needed = setting.startsWith('steering') ? Flag.Steers : setting.startsWith('perception') ? Flag.Senses : 0
  return (ai.components.Body.flags[agent(ai, ref).entity] & needed) === needed
}

/** An agent that lacks the setting, or has gone, is passed over. */
export function applyTuning(ai: Ai, tuning: Tuning): void {
  const { scope, subject, setting } = tuning
  for (const ref of listAgents(ai))
    if ((scope === 'agent' ? ref : agent(ai, ref).kind) === subject && hasSetting(ai, ref, setting))
      configure(ai, ref, settingsOf([tuning]))
}

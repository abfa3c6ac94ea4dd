import { existsSync } from 'node:fs'
import { basename } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { checkKeys, fail, refuse } from '../../systems/checks.js'
import { defineScenario, type ParameterValues, type Scenario } from '../api/scenario.js'
import type { CheckedLevel } from '../index.js'
import { parseParameter, warnIfIgnored } from '../runs/run.js'
import { scenarios } from '../scenarios/index.js'
import type { LevelFlags } from './level-files.js'
import { levelOf } from './level-files.js'
import { loadModule } from './project/load-module.js'

/** A bundled scenario by name, or the default export of a module. */
export async function findScenario(name: string): Promise<Scenario> {
  if (Object.hasOwn(scenarios, name)) return scenarios[name]
  if (!/[\\/]|\.[cm]?[jt]sx?$/.test(name))
    refuse('The scenario', `one of ${Object.keys(scenarios).join(', ')}, or a path to a module`, name)
  if (!existsSync(name)) fail(`${name}: there is no such file.`)

  try {
    const { default: scenario } = (await loadModule(name)) as { default?: Scenario }
    return defineScenario(scenario ?? fail('it has no default export. Export the result of defineScenario.'))
  } catch (error) {
    const { message, stack = '' } = error as Error
    const line = new RegExp(`${basename(name).replace(/\W/g, '\\$&')}(:\\d+)`).exec(stack)?.[1] ?? ''
    fail(`${name}${line}: ${stripVTControlCharacters(message).trim()}`)
  }
}

export function splitSetting(scenario: Scenario, flag: string, setting: string): [name: string, text: string] {
  const at = setting.indexOf('=')
  if (at < 1) refuse(flag, 'key=value', setting)
  const name = setting.slice(0, at).trim()
  checkKeys(`Scenario "${scenario.name}": parameters`, { [name]: true }, Object.keys(scenario.parameters ?? {}))
  return [name, setting.slice(at + 1)]
}

export function parseSettings(scenario: Scenario, settings: readonly string[] = []): Partial<ParameterValues> {
  return Object.fromEntries(
    settings
      .map((setting) => splitSetting(scenario, '--set', setting))
      .map(([name, text]) => [name, parseParameter(scenario, name, text)]),
  )
}

/** A parser for commander that names its flag when it refuses. */
export function numberFlag(
  flag: string,
  { min = 0, max = Number.MAX_SAFE_INTEGER, whole = false } = {},
): (text: string) => number {
  return (text) => {
    const value = text.trim() === '' ? NaN : Number(text)
    const range =
      max < Number.MAX_SAFE_INTEGER
        ? ` from ${min} to ${max}`
        : min > -Number.MAX_SAFE_INTEGER
          ? ` of at least ${min}`
          : ''
    if (!(value >= min && value <= max) || (whole && !Number.isInteger(value)))
      refuse(flag, `a ${whole ? 'whole ' : ''}number${range}`, text)
    return value
  }
}

export function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value]
}

/** The level that the flags give, with a warning if the scenario has no use for it. */
export function levelFor(scenario: Scenario, flags: LevelFlags): CheckedLevel | undefined {
  const level = levelOf(flags)
  const warning = level && warnIfIgnored(scenario, level)
  if (warning) console.error(`prowl: ${warning}`)
  return level
}

import type { Changes, Scenario } from '../index.js'
import type { Notice } from './notices.js'

/** At most so many new names are offered for one that has gone. */
const MOST_GUESSES = 4

/** The states and the fields of a scenario's machines, as keys of `rename`. */
export function namesOf({ machines = [] }: Scenario): string[] {
  return machines.flatMap(({ name, states, data }) => [
    ...states.map((state) => `state:${name}.${state}`),
    ...Object.keys(data).map((field) => `field:${name}.${field}`),
  ])
}

/** One answer about a name, in place of any earlier one. With no new name it is dropped. */
function withAnswer({ rename = {}, drop = [] }: Changes, key: string, renamed?: string): Changes {
  const others = Object.fromEntries(Object.entries(rename).filter(([from]) => from !== key))
  return {
    rename: renamed ? { ...others, [key]: renamed } : others,
    drop: [...drop.filter((each) => each !== key), ...(renamed ? [] : [key])],
  }
}

/** Answers about names that a scenario has again no longer hold. */
export function stillMissing({ rename = {}, drop = [] }: Changes, scenario: Scenario): Changes {
  const names = namesOf(scenario)
  return {
    rename: Object.fromEntries(Object.entries(rename).filter(([key]) => !names.includes(key))),
    drop: drop.filter((key) => !names.includes(key)),
  }
}

/**
 * For an error about a name that an edit has taken away: asks whether that was a rename, to one of the names that edits
 * have added. Undefined for any other error. `retry` is called with the answer.
 */
export function askAbout(
  error: unknown,
  added: readonly string[],
  changes: Changes,
  retry: (changes: Changes) => void,
): Pick<Notice, 'text' | 'remedies'> | undefined {
  const key = ((error as Error | undefined)?.cause as { drop?: string } | undefined)?.drop
  if (key === undefined || changes.drop?.includes(key)) return undefined
  const [, kind, name] = /^(?:(\w+):)?(.*)$/s.exec(key) as string[]
  const guesses = added
    .filter((other) => other !== key && other.startsWith(`${kind}:${name.split('.')[0]}.`))
    .slice(-MOST_GUESSES)
  const fate = kind === 'state' ? 'If it is dropped, agents that were in it start their machine afresh.' : ''
  const renames = guesses.map((guess) => ({
    label: `Renamed to ${guess.slice(guess.indexOf('.') + 1)}`,
    act: () => retry(withAnswer(changes, key, guess)),
  }))
  return {
    text:
      guesses.length > 0
        ? `The run has used the ${kind} "${name}", which the new code lacks. Was that a rename? ${fate}`
        : `${(error as Error).message} ${fate}`,
    remedies: [...renames, { label: 'Drop it and go on', act: () => retry(withAnswer(changes, key)) }],
  }
}

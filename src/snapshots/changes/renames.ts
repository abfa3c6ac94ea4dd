import { checkList, checkObject, checkType, fail, ProwlError } from '../../../systems/checks.js'

/**
 * What has become of a save's names. A key is a machine or an extension (`'wolf'`), or its state or field
 * (`'wolf.Hunt.Stalk'`, `'wolf.hp'`). `'message:HOWL'` and `'parameter:mice'` need their prefix, and `'state:'` and
 * `'field:'` settle a key that could be either.
 */
export interface Changes {
  /** From the old key to the new. What is inside a machine, an extension or a state goes with it. */
  readonly rename?: Readonly<Record<string, string>>
  /** What a save has of these is thrown away. An agent whose state is dropped starts its machine afresh. */
  readonly drop?: readonly string[]
}

/** An `extension` is anything that is listed under `extensions`. */
export type Kind = 'state' | 'field' | 'extension' | 'message' | 'parameter'

const PREFIX = /^(state|field|message|parameter):/

export function checkChanges({ rename = {}, drop = [] }: Changes, label = ''): void {
  checkObject(`${label}rename`, rename)
  for (const [from, to] of Object.entries(rename)) {
    checkType(`${label}rename["${from}"]`, to, 'string')
    const [before, after] = [from, to].map((key) => PREFIX.exec(key)?.[1])
    if (before && after && before !== after) fail(`${label}rename cannot turn the ${before} "${from}" into a ${after}.`)
  }
  for (const key of checkList(`${label}drop`, drop)) {
    checkType(`${label}A key in drop`, key, 'string')
    if (Object.hasOwn(rename, key)) fail(`${label}"${key}" is in both rename and drop. Take it out of one.`)
  }
}

/** The keys of some changes, as a save notes those that it was made after. */
export function keysOf({ rename = {}, drop = [] }: Changes): string[] {
  return [...Object.keys(rename), ...drop]
}

/** Translates a save's names. */
export class Renames {
  /** Null stands for dropping. */
  private readonly rules = new Map<string, string | null>()

  /** A scenario's own changes are passed over if the save says that it was made after them. `asked` always count. */
  constructor(asked: Changes, declared: Changes = {}, madeAfter: readonly string[] = []) {
    for (const changes of [declared, asked]) {
      const { rename = {}, drop = [] } = changes
      for (const [key, to] of [...Object.entries(rename), ...drop.map((name) => [name, null] as const)])
        if (changes === asked || !madeAfter.includes(key)) this.rules.set(key, to?.replace(PREFIX, '') ?? null)
    }
  }

  /** Refuses keys that do not say what they mean for one save. */
  check(saved: Readonly<Record<'state' | 'field' | 'message', readonly string[]>>): void {
    for (const key of this.rules.keys()) {
      if (saved.state.includes(key) && saved.field.includes(key))
        fail(`"${key}" is both a state and a field. Write "state:${key}" or "field:${key}".`)
      const isOwner = [...saved.state, ...saved.field].some((name) => name.startsWith(`${key}.`))
      if (saved.message.includes(key) && !isOwner) fail(`"${key}" is a message. Write "message:${key}".`)
    }
  }

  /**
   * What a name has become, or undefined if it is dropped. Renames are followed one after another until they lead to a
   * name that `exists`, so a save from several updates ago opens too.
   */
  translate(kind: Kind, name: string, exists: (name: string) => boolean): string | undefined {
    let current: string | undefined = name
    for (const used = new Set<string>(); used.size === 0 || (current !== undefined && !exists(current));) {
      const rule = this.findRule(kind, current as string, used)
      if (!rule) break
      used.add(rule.key)
      current = rule.result
    }
    // A machine and an extension may share a name, and only one of them may have been renamed.
    const isOwnersRule =
      kind !== 'message' && kind !== 'parameter' && !this.findRule(kind, name, new Set())?.key.includes('.')
    return current !== undefined && !exists(current) && isOwnersRule && exists(name) ? name : current
  }

  /** The rule for a name itself, or else for the nearest thing that it is inside. */
  private findRule(
    kind: Kind,
    name: string,
    used: ReadonlySet<string>,
  ): { key: string; result: string | undefined } | undefined {
    const isFlat = kind === 'message' || kind === 'parameter'
    for (let end = name.length; end > 0; end = isFlat ? 0 : name.lastIndexOf('.', end - 1)) {
      const start = name.slice(0, end)
      const key = [`${kind}:${start}`, ...(isFlat ? [] : [start])].find(
        (candidate) => this.rules.has(candidate) && !used.has(candidate),
      )
      if (key === undefined) continue
      const to = this.rules.get(key) as string | null
      return { key, result: to === null ? undefined : to + name.slice(end) }
    }
    return undefined
  }
}

/** Refuses a save that would load with one more key in `drop`. A tool can find that key in the error's cause. */
export function refuseUnlessDropped(key: string, message: string): never {
  throw new ProwlError(message, { cause: { drop: key } })
}

/** Refuses a save because of a name that it uses, and gives the options that would load it. */
export function refuseMissing(noun: string, key: string, renamedTo: string): never {
  const bare = key.replace(PREFIX, '')
  const became = renamedTo === bare ? '' : `, renamed to "${renamedTo}"`
  refuseUnlessDropped(
    noun === 'state' ? `state:${key}` : noun === 'data field' ? `field:${key}` : key,
    `The snapshot uses the ${noun} "${bare}"${became}, which this world lacks. Load it with rename: { '${key}': '<its new name>' }, or with drop: ['${key}'].`,
  )
}

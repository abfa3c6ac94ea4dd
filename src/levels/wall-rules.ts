import type { Properties } from '../../components/level.js'
import { choiceOf, type Warning } from './choice.js'
import { failWithChoice } from './errors.js'
import { amountProperty, bitsProperty, flagOf, simplify } from './properties.js'

/* Phaser's guides and WorkAdventure mark tiles `collides`, Excalibur marks layers `solid`, and many maps only name a layer. */
const WALL_PROPERTIES = ['collides', 'collision', 'solid']
const WALL_NAME = /^(wall|obstacle|collision|collider|collide|solid)s?(layer)?\d*(floor(minus)?\d+)?$/
const WALL_CLASS = /^(wall|obstacle|collision|collider|solid|furniture)s?$/
/** Names that suggest a wall, or with the value false the lack of one. */
const HINT = /collid|collis|wall(?!et|paper)|solid|block(?!ssight)|obstac|impass|barrier/
const OPPOSITE_HINT = /walkable|passable/
const MOST_LISTED = 20

/** What a map says of something, or of what holds it. The nearest setting wins, except that nothing in the map undoes `Asked`, which is the option. */
export const enum Solidity {
  Unsaid,
  Open,
  Solid,
  Asked,
}

/** A layer, a tile, an object or an IntGrid value. Only a layer's or a value's name can make it solid. */
export interface Subject {
  readonly layerName?: string
  readonly kind?: string
  readonly properties?: Properties
}

export function isWallName(name: string): boolean {
  return WALL_NAME.test(simplify(name).replace(/[\s_-]/g, ''))
}

export function isWallClass(kind: string): boolean {
  return WALL_CLASS.test(kind)
}

/** What the properties `collides`, `collision` and `solid` say. Undefined if they say nothing. */
export function solidFlagOf(properties: Properties): boolean | undefined {
  const marks = Object.keys(properties)
    .filter((name) => WALL_PROPERTIES.includes(simplify(name)))
    .map((name) => flagOf(properties[name]))
  return marks.includes(true) || (marks.includes(false) ? false : undefined)
}

export function hintsAtWall(name: string): boolean {
  return HINT.test(simplify(name))
}

function list(names: Iterable<string>): string {
  const quoted = [...names].map((name) => `"${name}"`)
  return quoted.slice(0, MOST_LISTED).join(', ') + (quoted.length > MOST_LISTED ? ' and more' : '')
}

function howToUse(name: string): string {
  return `give the option solid: ["${name}"], or --solid "${name}"`
}

/** Decides what is solid, and remembers enough to say what may have been overlooked. */
export class WallRules {
  /** Set this if the map has anything that could have been a wall. */
  hasTiles = false
  private readonly asked: Map<string, string>
  private readonly unmatched: Set<string>
  private readonly layers = new Set<string>()
  private readonly classes = new Set<string>()
  private readonly values = new Set<string>()
  private readonly flags = new Set<string>()
  /** Names that suggest a wall and made none, with what each is. */
  private readonly overlooked = new Map<string, string>()

  constructor(asked: readonly string[]) {
    this.asked = new Map(asked.map((name) => [simplify(name), name]))
    this.unmatched = new Set(this.asked.keys())
  }

  get hasUnmatched(): boolean {
    return this.unmatched.size > 0
  }

  /** Whether the option has a name. From then on the map counts as having it. */
  isAsked(name: string | undefined): boolean {
    if (!name || this.asked.size === 0) return false
    this.unmatched.delete(simplify(name))
    return this.asked.has(simplify(name))
  }

  /** Whether the option applies to something. Call it for what a map defines and does not use, too. */
  matchesOption({ layerName, kind, properties = {} }: Subject): boolean {
    const byProperty = Object.entries(properties).map(([name, value]) => {
      const [byName, byValue] = [this.isAsked(name), this.isAsked(`${name}=${String(value)}`)]
      return byValue || (byName && (flagOf(value) ?? Boolean(value)))
    })
    return [this.isAsked(layerName), this.isAsked(kind), ...byProperty].includes(true)
  }

  judge(subject: Subject, inherited: Solidity): Solidity {
    const { layerName, kind = '', properties = {} } = subject
    if (layerName !== undefined) this.layers.add(layerName)
    if (this.matchesOption(subject) || inherited === Solidity.Asked) return Solidity.Asked
    const flag = solidFlagOf(properties)
    if (flag !== undefined) return flag ? Solidity.Solid : Solidity.Open
    const hasTraits = (bitsProperty(properties, 'blocks') ?? amountProperty(properties, 'breakCost')) !== undefined
    if (hasTraits || isWallClass(kind) || isWallName(layerName ?? '')) return Solidity.Solid
    if (inherited === Solidity.Unsaid) this.noteCandidate(subject)
    return inherited
  }

  /** Throws if the option names what the map lacks. Returns warnings of walls that may have been missed. */
  review(hasWalls: boolean): Warning[] {
    const choice = choiceOf('solid', [
      ...this.overlooked.keys(),
      ...this.flags,
      ...this.layers,
      ...this.values,
      ...this.classes,
    ])
    for (const name of this.unmatched)
      failWithChoice(
        `it has no layer "${this.asked.get(name)}" to make solid, and no such class or property. Its layers are: ${[...this.layers].map(simplify).join(', ')}.`,
        choice,
      )
    if (hasWalls || !this.hasTiles)
      return [...this.overlooked].slice(0, MOST_LISTED).map(([name, what]) => ({
        choice: choiceOf('solid', [name]),
        message: `the ${what} "${name}" was ignored. If it marks walls, ${howToUse(name)}. If not, a property solid that is false says so. The layers are ${list(this.layers)}.`,
      }))
    const likely = new Set([...this.overlooked.keys()].filter((name) => !this.layers.has(name)).concat([...this.flags]))
    const [best] = [...this.overlooked.keys(), ...likely, ...this.layers]
    const properties = likely.size > 0 ? ` Its likely properties are ${list(likely)}.` : ''
    const classes = this.classes.size > 0 ? ` Its classes are ${list(this.classes)}.` : ''
    return [
      {
        choice,
        message: `it has tiles but no walls. Its layers are ${list(this.layers)}.${properties}${classes} To make one of them solid, ${howToUse(best)}.`,
      },
    ]
  }

  /** Notes a name that the option could give, though it is not one to judge by. */
  noteLayer(name: string): void {
    this.layers.add(name)
  }

  /** The same for an IntGrid value. */
  noteValue(name: string): void {
    this.values.add(name)
  }

  private noteCandidate({ layerName, kind, properties = {} }: Subject): void {
    if (kind) this.classes.add(kind)
    if (layerName && hintsAtWall(layerName)) this.overlooked.set(layerName, 'layer')
    for (const [name, value] of Object.entries(properties)) {
      const flag = flagOf(value)
      if (flag) this.flags.add(name)
      if (hintsAtWall(name)) {
        if (flag ?? (typeof value !== 'object' && value)) this.overlooked.set(name, 'property')
      } else if (OPPOSITE_HINT.test(simplify(name)) && flag === false)
        this.overlooked.set(`${name}=${String(value)}`, 'property')
    }
  }
}

import { checkZoneValues } from '../../../systems/obstacles/index.js'
import { choiceOf } from '../choice.js'
import { checkTraits, type Traits, type ZoneValues } from '../draft.js'
import { simplify } from '../properties.js'
import type { Reading } from '../reading.js'
import { Solidity } from '../wall-rules.js'
import { endsInWall, soundsHard, soundsPassable } from './value-names.js'

/** False for open ground. */
export type Meaning = false | { isGround: true } | { wall: Traits } | (ZoneValues & { id: string })

const PLAIN_WALL = { wall: {} }

/** Decides what each value of one IntGrid layer is. That depends on which other values the layer defines. */
export class ValueMeanings {
  private readonly solidity: Solidity
  /** The values that would be walls if the layer's name were all there is to go by. */
  private readonly candidates: number[]
  /** The option names one of the candidates, and so leaves the rest open. */
  private readonly isSettled: boolean
  private readonly hasPlainWall: boolean
  private hasWarnedOfDoubt = false

  /** `names` holds each value's own name and its group's. */
  constructor(
    private readonly reading: Reading,
    private readonly layerName: string,
    private readonly names: ReadonlyMap<number, readonly string[]>,
  ) {
    this.solidity = reading.walls.judge({ layerName }, Solidity.Unsaid)
    const isCandidate = (value: number): boolean =>
      this.isPlainWall(value) || !(soundsPassable(this.nameOf(value) ?? '') || this.specialMeaningOf(value))
    this.candidates = this.solidity >= Solidity.Solid ? [...names.keys()].filter(isCandidate) : []
    this.isSettled = this.candidates.some((value) => this.isAsked(value))
    this.hasPlainWall = this.candidates.some((value) => this.isPlainWall(value))
  }

  of(value: number): Meaning {
    this.reading.walls.noteValue(this.optionFor(value))
    return this.specialMeaningOf(value) ?? (this.judgeWall(value) ? PLAIN_WALL : this.openMeaningOf(value))
  }

  private nameOf(value: number): string | undefined {
    return this.names.get(value)?.[0]
  }

  /** What `solid` calls this value alone. A name that the layer has too would make all of it solid. */
  private optionFor(value: number): string {
    const name = this.nameOf(value)
    return name !== undefined && simplify(name) !== simplify(this.layerName) ? name : `${this.layerName}=${value}`
  }

  private isAsked(value: number): boolean {
    return [...(this.names.get(value) ?? []), `${this.layerName}=${value}`].some((name) =>
      this.reading.walls.isAsked(name),
    )
  }

  private isPlainWall(value: number): boolean {
    const [own = '', group = ''] = this.names.get(value) ?? []
    return endsInWall(own) || (!soundsPassable(own) && endsInWall(group))
  }

  /** A floor's ground, or an obstacle that the option `obstacle` describes. */
  private specialMeaningOf(value: number): Meaning | undefined {
    const { draft, options } = this.reading
    const name = this.nameOf(value)
    if (draft.floor !== undefined && simplify(name) === 'ground') return { isGround: true }
    const traits = name !== undefined && options.obstacle?.(name)
    return traits ? { wall: checkTraits(`The obstacle of "${name}"`, traits) } : undefined
  }

  /** Returns whether a value is a wall, and warns where that is a guess. */
  private judgeWall(value: number): boolean {
    if (this.isAsked(value) || this.isPlainWall(value)) return true
    const name = this.nameOf(value) ?? ''
    if (this.solidity < Solidity.Solid || soundsPassable(name)) return false
    if (this.solidity === Solidity.Asked) return true
    if (this.isSettled) return false
    if (!this.hasPlainWall) {
      if (this.candidates.length > 1) this.warnOfDoubt()
      return true
    }
    if (soundsHard(name)) {
      const walls = this.candidates.filter((other) => this.isPlainWall(other)).map((other) => this.optionFor(other))
      this.warn(
        `its value "${name}" was left open, because "${walls[0]}" is the wall. Give the option solid: ["${this.optionFor(value)}"] if it is one too, or ["${walls[0]}"] if it is not.`,
        [this.optionFor(value), ...walls],
      )
    }
    return false
  }

  private openMeaningOf(value: number): Meaning {
    const { layerName } = this
    const { walls, options } = this.reading
    const name = this.nameOf(value)
    if (name === undefined) {
      if (!this.isSettled)
        this.warn(
          `its value ${value} has no name, and was ignored. Name it to make it a zone. If it is a wall, give the option solid: ["${layerName}"], or ["${layerName}=${value}"] for that value alone.`,
          [this.optionFor(value), layerName],
        )
      return false
    }
    walls.judge({ kind: simplify(name) }, Solidity.Unsaid)
    const values = options.zone?.(name) || {}
    checkZoneValues(`The zone of "${name}"`, values)
    return { id: name, ...values, properties: { name, value, layer: layerName, ...values.properties } }
  }

  private warnOfDoubt(): void {
    if (this.hasWarnedOfDoubt) return
    this.hasWarnedOfDoubt = true
    const each = this.candidates.map((value) => this.optionFor(value))
    this.warn(
      `it cannot be told which of the values "${each.join('", "')}" are walls, so all were taken for walls. Name those that are, as in the option solid: ["${each[0]}"] or --solid "${each[0]}". If all are, give solid: ["${this.layerName}"].`,
      [...each, this.layerName],
    )
  }

  private warn(text: string, choices: readonly string[]): void {
    this.reading.draft.warn(text, `layer "${this.layerName}"`, choiceOf('solid', choices))
  }
}

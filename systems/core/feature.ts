import type { SystemName } from '../../components/ai.js'
import type { Flag } from '../../components/flags.js'
import type { Check } from '../checks.js'

/**
 * The one way to join a world. Built-in systems and extensions alike declare their stores with `Stores.add`, and
 * say the rest here. `Options` are those of `attach` and `configure` that the feature reads.
 */
export interface Feature<Options = never> {
  /** A feature that is named after one of the systems is that system. */
  readonly name: string

  /** Called once, when the world has been put together. */
  onStart?(): void
  /** Its work in each tick. */
  run?(): void
  /** The system that `run` follows, if the feature is not one itself. */
  readonly after?: SystemName
  /** Work that is too slight to be a part of the tick by itself. `endTick` does it first. */
  readonly beforeEnd?: () => void
  /** Set if `run` keeps the kernels' copies of positions true, so that the next system need not copy them again. */
  readonly keepsKernelCopies?: boolean

  /** The options that it adds to `attach` and `configure`, each with its check. */
  readonly options?: Readonly<Record<string, Check>>
  /** Checks options against each other, and against what the agent has. `entity` is 0 for a new agent. */
  check?(entity: number, options: Options): void
  /** Applies options that have passed every check. `isNew` is true in `attach`. */
  configure?(entity: number, options: Options, isNew: boolean): void

  /** The bitECS component that its agents have, the flag that marks them, and how it lets go of one that loses it. */
  readonly membership?: { readonly component: object; readonly flag: Flag; letGo(entity: number): void }
  /** Called as an agent is removed, while its rows can still be read. They are cleared afterwards. */
  onRemove?(entity: number): void
  /** Called as an agent has fallen asleep, and as it has woken after so many ticks. */
  onSleep?(entity: number): void
  onWake?(entity: number, ticks: number): void
  /** Raises the value at each place of `roster.active` to the distance within which that agent minds others in this tick. */
  extendReach?(reaches: Float32Array): void
  /** Whether an agent can be noticed from beyond any such distance. */
  isConspicuous?(entity: number): boolean
  /** Called when a snapshot's columns have been written, to work out what follows from them. */
  onRestore?(): void

  /** For an extension: its share of what `inspect` returns. */
  inspect?(entity: number): object
}

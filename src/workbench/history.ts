import { SIMULATION_VERSION } from '../../components/clock.js'
import type { Changes } from '../index.js'
import { type Input, restore, snapshot, stateHash } from '../index.js'
import { MEMORY_BYTES, WINDOW_SECONDS } from '../inspector/host-past.js'
import type { Replay } from '../runs/replay-format.js'
import { describeStart } from '../runs/replay.js'
import { checkInput, type Run, type RunOptions } from '../runs/run.js'

/** However large they are, this many are allowed. */
const FEWEST_CHECKPOINTS = 3
const MOST_CHECKPOINTS = 120

interface Checkpoint {
  readonly tick: number
  readonly bytes: Uint8Array
  /** How many inputs had been applied. */
  readonly applied: number
  /** The code has been edited since, so running on from it leads somewhere new. */
  isStale: boolean
}

/** A run's last minute, as snapshots and the inputs between them. Any tick of it can be reached by running forward from one. */
export class History {
  /** The latest tick that has been reached. It is ahead of the run after a rewind. */
  head: number
  /** The first tick at which this run did not match the hashes of an opened replay, if there is one. */
  divergence: number | undefined
  /** Called when what lay ahead will not happen. */
  onBranch = (): void => {}
  /** What the user has said became of the names that edits took away. */
  changes: Changes = {}
  private checkpoints: Checkpoint[] = []
  private inputs: Replay['inputs'][number][]
  /** Each is from before that tick's inputs. */
  private hashes: Map<number, string>
  private applied = 0
  /** Where a replay of this run begins, and how many inputs came before that. */
  private start: { options: RunOptions; applied: number }

  /** With a replay, its inputs lie ahead as if the run had been rewound to the start. It is `opened` until something else is done. */
  constructor(
    public run: Run,
    options: RunOptions,
    public opened?: Replay,
  ) {
    this.start = { options, applied: 0 }
    this.inputs = [...(opened?.inputs ?? [])]
    // Another simulation version's hashes say nothing about this run.
    this.hashes = new Map(opened?.simulation === SIMULATION_VERSION ? opened.hashes : [])
    this.head = opened?.hashes.at(-1)?.[0] ?? run.ai.tick
    this.arrive()
  }

  get earliest(): number {
    return this.checkpoints[0].tick
  }

  get bytes(): number {
    return this.checkpoints.reduce((sum, { bytes }) => sum + bytes.length, 0)
  }

  get inputsSoFar(): readonly Input[] {
    return this.inputs.slice(0, this.applied)
  }

  get isRewound(): boolean {
    return this.run.ai.tick < this.head
  }

  step(): void {
    if (!this.isRewound) this.opened = undefined
    try {
      this.run.step()
    } finally {
      this.arrive()
    }
  }

  /** Something new was done, so whatever lay ahead will not happen. */
  input(input: Input): void {
    const { tick } = this.run.ai
    const checked = checkInput(this.run.scenario, input)
    if (this.isRewound) this.forgetFuture()
    this.opened = undefined
    this.inputs.length = this.applied
    this.head = tick
    this.inputs.push({ tick, ...checked })
    this.applyInputs()
  }

  /** The code has changed at this tick. The inputs that lie ahead stay, and are played under the new code. */
  branch(run = this.run): void {
    const { ai } = (this.run = run)
    this.forgetFuture()
    this.checkpoints = this.checkpoints.filter(({ tick }) => tick < ai.tick)
    for (const checkpoint of this.checkpoints) checkpoint.isStale = true
    this.start = { options: { snapshot: this.keep() }, applied: this.applied }
    this.hashes = new Map([[ai.tick, stateHash(ai)]])
  }

  /** Goes to the snapshot from which to run to a tick, unless running on from here is the shorter way. */
  jumpTowards(tick: number): void {
    const { ai } = this.run
    const checkpoint = this.checkpointFor(tick)
    if (ai.tick > tick || ai.tick < checkpoint.tick) this.jumpTo(checkpoint)
  }

  /** Runs the latest ticks again for a watcher that has just begun, if that comes to no more agent-ticks than some limit. */
  revisit(limit: number): void {
    const { ai } = this.run
    const { tick } = ai
    const checkpoint = this.checkpointFor(tick)
    if (checkpoint.isStale || checkpoint.tick === tick || (tick - checkpoint.tick) * ai.agentCount > limit) return
    this.jumpTo(checkpoint)
    while (ai.tick < tick) this.step()
  }

  /** The whole run, what lies ahead included. */
  record(): Replay {
    if (this.opened) return this.opened
    this.noteHash()
    const hashes = [...this.hashes].sort(([first], [second]) => first - second)
    const inputs = this.inputs.slice(this.start.applied).filter(({ tick }) => tick <= hashes[hashes.length - 1][0])
    return { ...describeStart(this.run, this.start.options), inputs, hashes }
  }

  /** The tick before is run again where it can be, because a snapshot does not say which behaviour gave which force. */
  private checkpointFor(tick: number): Checkpoint {
    const candidates = this.checkpoints.filter((checkpoint) => checkpoint.tick <= tick)
    const [before, last = this.checkpoints[0]] = [candidates.at(-2), candidates.at(-1)]
    return last.tick === tick && before && before.isStale === last.isStale ? before : last
  }

  private jumpTo({ bytes, applied, isStale }: Checkpoint): void {
    const { ai } = this.run
    this.noteHash()
    restore(ai, bytes, isStale ? this.changes : {})
    this.applied = applied
    if (isStale) this.branch()
    this.applyInputs()
  }

  private forgetFuture(): void {
    const { tick } = this.run.ai
    this.checkpoints = this.checkpoints.filter((checkpoint) => checkpoint.tick <= tick)
    this.hashes = new Map([...this.hashes].filter(([at]) => at <= tick))
    this.opened = undefined
    this.onBranch()
  }

  private keep(): Uint8Array {
    const { ai } = this.run
    const bytes = snapshot(ai)
    this.checkpoints.push({ tick: ai.tick, bytes, applied: this.applied, isStale: false })
    return bytes
  }

  private noteHash(): void {
    const { ai } = this.run
    if (!this.hashes.has(ai.tick)) this.hashes.set(ai.tick, stateHash(ai))
  }

  private arrive(): void {
    const { ai } = this.run
    this.head = Math.max(this.head, ai.tick)
    const last = this.checkpoints.at(-1)
    const window = WINDOW_SECONDS * ai.tickRate
    const allowed = Math.min(
      MOST_CHECKPOINTS,
      Math.max(FEWEST_CHECKPOINTS, Math.floor(MEMORY_BYTES / (last?.bytes.length ?? 1))),
    )
    if (this.opened && this.hashes.has(ai.tick) && this.hashes.get(ai.tick) !== stateHash(ai))
      this.divergence ??= ai.tick
    if (!last || ai.tick >= last.tick + Math.ceil(window / (allowed - 1))) {
      this.keep()
      this.noteHash()
    }
    while (this.checkpoints.length > 1 && this.checkpoints[1].tick <= ai.tick - window) this.checkpoints.shift()
    this.applyInputs()
  }

  private applyInputs(): void {
    while (this.inputs[this.applied]?.tick === this.run.ai.tick) {
      this.noteHash()
      const { action, x, y } = this.inputs[this.applied++]
      this.run.input({ action, x, y })
    }
  }
}

import { type Input, restore, snapshot, stateHash } from '../index.js'
import { checkInput } from '../runs/run.js'
import type { Replay, Run } from '../scenarios/index.js'

const WINDOW_SECONDS = 60
/** Snapshots are spaced out so that they stay within this, except that three are always allowed. */
const MEMORY_BYTES = 96 * 2 ** 20
const MOST_CHECKPOINTS = 120

type TimedInput = Replay['inputs'][number]

/** A run's last minute, as snapshots and the inputs between them. Any tick of it can be reached by running forward from one. */
export class History {
  /** The latest tick that has been reached. It is ahead of the run after a rewind. */
  head: number
  /** The first tick at which this run did not match the hashes of an opened replay, if there is one. */
  divergence: number | undefined
  private checkpoints: { tick: number; bytes: Uint8Array }[] = []
  private inputs: TimedInput[]
  private hashes: Map<number, string>
  private nextInput = 0

  /** With a replay, its inputs lie ahead as if the run had been rewound to the start. */
  constructor(
    private readonly run: Run,
    replay?: Pick<Replay, 'inputs' | 'hashes'>,
  ) {
    this.inputs = [...(replay?.inputs ?? [])]
    this.hashes = new Map(replay?.hashes)
    this.head = replay?.hashes.at(-1)?.[0] ?? run.ai.tick
    this.arrive()
  }

  get earliest(): number {
    return this.checkpoints[0].tick
  }

  get bytes(): number {
    return this.checkpoints.reduce((sum, { bytes }) => sum + bytes.length, 0)
  }

  step(): void {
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
    this.inputs.length = this.nextInput
    this.checkpoints = this.checkpoints.filter((checkpoint) => checkpoint.tick <= tick)
    if (this.head > tick) this.hashes = new Map([...this.hashes].filter(([at]) => at <= tick))
    this.head = tick
    this.inputs.push({ tick, ...checked })
    this.applyInputs()
  }

  /** Goes to the last snapshot at or before a tick, unless running on from here is the shorter way. */
  jumpTowards(tick: number): void {
    const { ai } = this.run
    const checkpoint =
      [...this.checkpoints].reverse().find((candidate) => candidate.tick <= tick) ?? this.checkpoints[0]
    if (ai.tick <= tick && ai.tick >= checkpoint.tick) return
    restore(ai, checkpoint.bytes)
    this.nextInput = this.inputs.filter((input) => input.tick < checkpoint.tick).length
    this.applyInputs()
  }

  /** The inputs and hashes from the start up to now. */
  record(): Pick<Replay, 'inputs' | 'hashes'> {
    const { ai } = this.run
    // A tick's hash is from before its inputs, so the record ends on a tick that has had none.
    while (this.inputs[this.nextInput - 1]?.tick === ai.tick) this.step()
    const hashes = [...this.hashes].filter(([tick]) => tick < ai.tick).sort(([first], [second]) => first - second)
    return { inputs: this.inputs.slice(0, this.nextInput), hashes: [...hashes, [ai.tick, stateHash(ai)]] }
  }

  private arrive(): void {
    const { ai } = this.run
    this.head = Math.max(this.head, ai.tick)
    const last = this.checkpoints.at(-1)
    const window = WINDOW_SECONDS * ai.tickRate
    const allowed = Math.min(MOST_CHECKPOINTS, Math.max(3, Math.floor(MEMORY_BYTES / (last?.bytes.length ?? 1))))
    const due = !last || ai.tick >= last.tick + Math.ceil(window / (allowed - 1))
    if (due) this.checkpoints.push({ tick: ai.tick, bytes: snapshot(ai) })
    if (due || this.hashes.has(ai.tick)) {
      const hash = stateHash(ai)
      if ((this.hashes.get(ai.tick) ?? hash) !== hash) this.divergence ??= ai.tick
      this.hashes.set(ai.tick, hash)
    }
    while (this.checkpoints.length > 1 && this.checkpoints[1].tick <= ai.tick - window) this.checkpoints.shift()
    this.applyInputs()
  }

  private applyInputs(): void {
    while (this.inputs[this.nextInput]?.tick === this.run.ai.tick) {
      const { action, x, y } = this.inputs[this.nextInput++]
      this.run.input({ action, x, y })
    }
  }
}

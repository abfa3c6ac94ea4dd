import { type Ai, restore, type RestoreOptions, snapshot } from '../index.js'
import { findSimulation, simulationOf } from '../simulation/face.js'

/** How the host's own state goes back in time beside Prowl's. `entityFor` and `onRemoved` are passed to `restore`. */
export interface Rewind<Saved = unknown> extends Pick<RestoreOptions, 'entityFor' | 'onRemoved'> {
  /** Returns a copy of the host's state. It is called after each frame in which a tick has run. */
  save(): Saved
  /** Called once Prowl's state is back, with what `save` returned at that tick. */
  load(saved: Saved): void
}

export const WINDOW_SECONDS = 60
/** Snapshots are spaced out so that they stay within this. */
export const MEMORY_BYTES = 96 * 2 ** 20

/** The last minute of a host's game. Its ticks cannot be run again without the host, so every frame is kept that memory allows. */
export class HostPast {
  readonly destroy: () => void
  private frames: { tick: number; bytes: Uint8Array; saved: unknown }[] = []
  private isDue = false

  constructor(
    private readonly ai: Ai,
    private readonly rewind: Rewind,
  ) {
    const unwatch = simulationOf(ai).events.watch({
      tickEnded: () => {
        // The host has played on from an earlier tick, and its inputs may be others now.
        while ((this.frames.at(-1)?.tick ?? -1) >= ai.tick) this.frames.pop()
        this.keepSoon()
      },
      redefined: () => {
        this.frames = []
        this.keepSoon()
      },
    })
    this.destroy = () => {
      this.isDue = false
      unwatch()
    }
    this.keepSoon()
  }

  get earliest(): number {
    return this.frames[0]?.tick ?? this.ai.tick
  }

  get head(): number {
    return Math.max(this.ai.tick, this.frames.at(-1)?.tick ?? 0)
  }

  /** Goes to the kept frame that is next to a tick, on the far side of it if no other is nearer. */
  seek(tick: number): void {
    const { ai, rewind } = this
    if (ai.tick > (this.frames.at(-1)?.tick ?? -1)) this.keep()
    const { frames } = this
    const frame =
      (tick > ai.tick ? frames.find((kept) => kept.tick >= tick) : frames.filter((kept) => kept.tick <= tick).pop()) ??
      frames[0]
    restore(ai, frame.bytes, { entityFor: rewind.entityFor, onRemoved: rewind.onRemoved })
    rewind.load(frame.saved)
    // The host may now be changing that very copy, so a second visit to this tick needs another.
    frame.saved = rewind.save()
  }

  /** Waits until the host has finished its frame, so that both states are of one moment. */
  private keepSoon(): void {
    if (this.isDue) return
    this.isDue = true
    queueMicrotask(() => {
      if (!this.isDue || !findSimulation(this.ai)) return
      this.isDue = false
      const last = this.frames.at(-1)
      const spacing = (WINDOW_SECONDS * this.ai.tickRate * (last?.bytes.length ?? 0)) / MEMORY_BYTES
      if (!last || this.ai.tick >= last.tick + Math.max(1, Math.min(spacing, (WINDOW_SECONDS * this.ai.tickRate) / 2)))
        this.keep()
    })
  }

  private keep(): void {
    const { ai, frames } = this
    frames.push({ tick: ai.tick, bytes: snapshot(ai), saved: this.rewind.save() })
    while (frames[1]?.tick <= ai.tick - WINDOW_SECONDS * ai.tickRate) frames.shift()
  }
}

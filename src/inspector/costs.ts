import { timeSystems } from '../debug/index.js'
import { partsOfTick } from '../debug/timing.js'
import type { Ai } from '../index.js'
import { simulationOf } from '../simulation/face.js'

export const SAMPLES = 120
/** The figures are means of the latest samples, since a browser's clock is too coarse for one tick. */
const AVERAGED = 30
export const RENDER = 'render'
/** Rates are counted over at least this long and this many frames. */
const RATE_MS = 1000
const RATE_FRAMES = 12

/** Events a second since some moment, from their times. Earlier ones are taken out of the list. */
function rateOf(times: number[], since: number): number {
  times.splice(0, times.filter((time) => time < since).length)
  return (1000 * times.length) / (performance.now() - since)
}

/** What each system has cost in the latest ticks. */
export class Costs {
  renderTime: number | undefined
  names: string[] = []
  /** By name, and then by the count of ticks, round and round. */
  samples: Float32Array[] = []
  ticks = 0
  readonly destroy: () => void
  /** When the latest frames and ticks were. */
  private readonly times = { frames: [] as number[], ticks: [] as number[] }

  constructor(
    readonly ai: Ai,
    readonly budget: number,
    isCounted = (): boolean => true,
  ) {
    const unwatch = simulationOf(ai).events.watch({ redefined: () => this.listParts() })
    const stopTiming = timeSystems(ai, (name, milliseconds) => isCounted() && this.note(name, milliseconds))
    let nextFrame = 0
    const countFrame = (): void => {
      this.times.frames.push(performance.now())
      nextFrame = requestAnimationFrame(countFrame)
    }
    this.listParts()
    countFrame()
    this.destroy = () => {
      unwatch()
      stopTiming()
      cancelAnimationFrame(nextFrame)
    }
  }

  /** By name. They are those of the latest ticks, however long ago those ran. */
  means(): number[] {
    const count = Math.min(this.ticks, AVERAGED)
    return this.samples.map((samples) =>
      Array.from({ length: count }, (_, back) => samples[(this.ticks - 1 - back) % SAMPLES]).reduce(
        (sum, value) => sum + value / count,
        0,
      ),
    )
  }

  /** Frames and ticks a second. */
  rates(): number[] {
    const { frames, ticks } = this.times
    const since = Math.min(performance.now() - RATE_MS, frames.at(-RATE_FRAMES) ?? frames[0])
    return [frames, ticks].map((times) => rateOf(times, since))
  }

  private note(name: string, milliseconds: number): void {
    const last = this.names.length - 2
    const part = this.names.indexOf(name)
    if (part >= 0) this.samples[part][this.ticks % SAMPLES] = milliseconds
    if (part !== last) return
    this.samples[last + 1][this.ticks++ % SAMPLES] = this.renderTime ?? 0
    this.times.ticks.push(performance.now())
  }

  private listParts(): void {
    const names = [...partsOfTick(this.ai), RENDER]
    if (names.join() === this.names.join()) return
    this.names = names
    this.ticks = 0
    this.samples = names.map(() => new Float32Array(SAMPLES))
  }
}

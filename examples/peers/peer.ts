// One side of a game with rollback. It guesses that the other player does nothing, and goes back when that was wrong.
import { createHistory } from 'prowl-ecs/rollback'
import { type Command, play, startGame } from './game.js'

/** Each repeats all that the other side has yet to confirm, so a lost one needs no resending. */
export interface Packet {
  readonly firstTick: number
  readonly commands: readonly (Command | null)[]
  /** How many of the other side's ticks the sender has. */
  readonly received: number
  /** A tick that can no longer change, and its checksum. */
  readonly settled: readonly [tick: number, checksum: string]
}

/** It waits, and guesses no further, when it is this far ahead of the other side's news. */
export const LONGEST_ROLLBACK = 20
const CHECK_EVERY = 30

export class Peer {
  readonly ai = startGame()
  readonly stats = { rollbacks: 0, agreedAt: 0, desyncAt: 0 }
  private readonly past = createHistory(this.ai, { ticks: LONGEST_ROLLBACK })
  /** By player and then by tick. Null is a tick with no command. */
  private readonly commands: (Command | null)[][] = [[], []]
  private readonly checksums = new Map<number, string>()
  private settled: Packet['settled'] = [0, '']
  private delivered = 0

  constructor(readonly player: number) {
    this.past.keep()
  }

  /** Runs a tick. False if it has to wait. */
  advance(command: Command | null): boolean {
    if (this.ai.tick - this.theirs.length >= LONGEST_ROLLBACK) return false
    this.commands[this.player].push(command)
    this.runTo(this.ai.tick + 1)
    this.settle()
    return true
  }

  packet(): Packet {
    const { delivered, settled } = this
    return {
      firstTick: delivered,
      commands: this.commands[this.player].slice(delivered),
      received: this.theirs.length,
      settled,
    }
  }

  receive({ firstTick, commands, received, settled: [tick, checksum] }: Packet): void {
    const known = this.theirs.length
    this.theirs.push(...commands.slice(known - firstTick))
    this.delivered = Math.max(this.delivered, received)
    const surprise = this.theirs.slice(known, this.ai.tick).findIndex(Boolean)
    if (surprise >= 0) this.rollBackTo(known + surprise)
    this.settle()
    if (this.checksums.get(tick) === checksum) this.stats.agreedAt = Math.max(this.stats.agreedAt, tick)
    else if (this.checksums.has(tick)) this.stats.desyncAt ||= tick
  }

  private get theirs(): (Command | null)[] {
    return this.commands[1 - this.player]
  }

  private rollBackTo(tick: number): void {
    const now = this.ai.tick
    this.past.rewind(tick)
    this.runTo(now)
    this.stats.rollbacks++
  }

  private runTo(tick: number): void {
    while (this.ai.tick < tick) {
      play(
        this.ai,
        this.commands.map((own) => own[this.ai.tick]),
      )
      this.past.keep()
    }
  }

  private settle(): void {
    const tick = this.settled[0] + CHECK_EVERY
    if (tick > Math.min(this.ai.tick, this.theirs.length)) return
    this.settled = [tick, this.past.checksum(tick)]
    this.checksums.set(...this.settled).delete(tick - 10 * CHECK_EVERY)
  }
}

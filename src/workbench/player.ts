import type { Input, Scenario } from '../index.js'
import { viewOf } from './check-view.js'

export type Direction = readonly [x: number, y: number]

export const DIRECTIONS = { left: [-1, 0], up: [0, -1], down: [0, 1], right: [1, 0] } as const

/** The inputs that a click can make, with their labels. */
export function toolsOf(scenario: Scenario): Readonly<Record<string, string>> {
  const { keys = {}, tools } = viewOf(scenario)
  const hasKey = (action: string): boolean =>
    action === 'move' || Object.values(keys).some((key) => key.action === action)
  const labelOf = (action: string): string => inWords(action).replace(/^./, (letter) => letter.toUpperCase())
  return (
    tools ??
    Object.fromEntries(
      Object.keys(scenario.inputs ?? {}).flatMap((action) => (hasKey(action) ? [] : [[action, labelOf(action)]])),
    )
  )
}

/** From a name such as `buildTower`. */
export function inWords(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)
}

/** The directions that are held, by key or by finger. */
export class Player {
  private readonly held = new Map<string, Direction>()

  constructor(private readonly send: (input: Input, isDeliberate: boolean) => void) {}

  hold(holder: string, direction: Direction): void {
    this.held.set(holder, direction)
    this.sendDirection(true)
  }

  /** With no holder, everything is let go. */
  letGo(holder?: string): void {
    const { size } = this.held
    if (holder === undefined) this.held.clear()
    else this.held.delete(holder)
    if (this.held.size < size) this.sendDirection(false)
  }

  private sendDirection(isDeliberate: boolean): void {
    const [x, y] = [0, 1].map((axis) =>
      Math.sign([...this.held.values()].reduce((sum, direction) => sum + direction[axis], 0)),
    )
    this.send({ action: 'move', x, y }, isDeliberate)
  }
}

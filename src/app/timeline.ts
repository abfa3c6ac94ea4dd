import { PALETTE } from '../debug/markup.js'
import { agent, type Ai, isAlive, NONE, onEvent, type Ref } from '../index.js'
import { inspect } from '../debug/index.js'
import { TRACE_EVERYBODY_UP_TO } from '../inspector/agent-panel.js'
import { penFor } from '../inspector/dom.js'
import { part, setText } from './page.js'
import type { Session } from './session.js'

interface Band {
  readonly tick: number
  /** Empty from when the agent was removed. */
  readonly state: string
  readonly color: string
}

const MAX_BANDS_EACH = 2000

function colorOf(ai: Ai, ref: Ref, state: string): string {
  return PALETTE[
    Math.max(0, (isAlive(ai, ref) && inspect(ai, ref).machine?.states.indexOf(state)) || 0) % PALETTE.length
  ]
}

/** The slider through the last minute, over the selected agent's states as bands. */
export class Timeline {
  private readonly bands = new Map<Ref, Band[]>()
  private readonly everybody: boolean
  private stopListening: (() => void) | undefined
  private selected = NONE

  constructor(private readonly session: Session) {
    this.everybody = session.run.ai.agentCount <= TRACE_EVERYBODY_UP_TO
    if (this.everybody) this.listen()
  }

  select(ref: Ref): void {
    const { ai } = this.session.run
    this.selected = ref
    if (!this.everybody) this.bands.clear()
    if (isAlive(ai, ref) && !this.bands.has(ref)) this.add(ref, ai.tick, agent(ai, ref).state)
    this.listen()
  }

  draw(): void {
    const { history, run, target } = this.session
    const { earliest, head } = history
    const slider = part<HTMLInputElement>('rewind')
    Object.assign(slider, { min: earliest, max: head, value: target ?? run.ai.tick })
    slider.setAttribute('aria-valuetext', `tick ${slider.value}`)
    setText(part('earliest'), `${(earliest / run.ai.tickRate).toFixed(0)} s`)
    setText(part('latest'), `${(head / run.ai.tickRate).toFixed(0)} s`)
    for (const [ref, bands] of this.bands) {
      // New input after a rewind has undone what lay ahead.
      while ((bands.at(-1)?.tick ?? 0) > head) bands.pop()
      while (bands[1]?.tick < earliest) bands.shift()
      if (bands.length === 0 || (bands[0].state === '' && bands[0].tick < earliest)) this.bands.delete(ref)
    }

    const canvas = part<HTMLCanvasElement>('bands')
    const pen = penFor(canvas)
    const toX = (tick: number): number =>
      Math.max(0, ((tick - earliest) / Math.max(1, head - earliest)) * canvas.clientWidth)
    const bands = this.bands.get(this.selected) ?? []
    canvas.setAttribute(
      'aria-label',
      `States of the selected agent: ${
        bands
          .slice(-8)
          .map((band) => band.state)
          .join(', ') || 'none'
      }`,
    )
    pen.fillStyle = '#93a2b5'
    if (bands.length === 0) pen.fillText('Drag to rewind. Select an agent to see its states here.', 10, 19)
    bands.forEach(({ tick, state, color }, index) => {
      const width = toX(bands[index + 1]?.tick ?? head) - toX(tick)
      pen.fillStyle = state ? color : 'transparent'
      pen.fillRect(toX(tick), 0, Math.max(1, width - 1), canvas.clientHeight)
      pen.fillStyle = '#10151d'
      const label = [state, state.slice(state.lastIndexOf('.') + 1)].find(
        (text) => pen.measureText(text).width + 8 < width,
      )
      if (label) pen.fillText(label, toX(tick) + 4, 19)
    })
  }

  destroy(): void {
    this.stopListening?.()
  }

  /** In a crowd, events cost too much to be made while nobody is selected. */
  private listen(): void {
    this.stopListening?.()
    if (!this.everybody && this.selected === NONE) return
    this.stopListening = onEvent(this.session.run.ai, (event) => {
      if (!this.everybody && event.agent !== this.selected) return
      if (event.type === 'transition') this.add(event.agent, event.tick, event.to)
      if (event.type === 'removed' && event.tick === this.session.run.ai.tick - 1) this.add(event.agent, event.tick, '')
    })
  }

  /** Ticks that are run again after a rewind bring the same transitions again, and those are skipped. */
  private add(ref: Ref, tick: number, state: string): void {
    const bands = this.bands.get(ref) ?? []
    if (bands.some((band) => band.tick === tick && band.state === state)) return
    const added = [...bands, { tick, state, color: colorOf(this.session.run.ai, ref, state) }]
    this.bands.set(ref, added.sort((first, second) => first.tick - second.tick).slice(-MAX_BANDS_EACH))
  }
}

import type { Ai } from '../index.js'
import { findSimulation } from '../simulation/face.js'
import { addStyles, PANEL_RULES } from './styles.js'

export interface Panel {
  readonly element: HTMLElement
  update?(): void
  destroy(): void
}

const REFRESH_MS = 120

/** Puts panels on a page and keeps them up to date. Returns the function that takes them off. */
export function showPanels(host: HTMLElement, ai: Ai, panels: readonly Panel[]): () => void {
  const removeStyles = addStyles(host, PANEL_RULES)
  host.append(...panels.map(({ element }) => element))
  const update = (): void => {
    // After `destroyAi` the panels keep their last picture.
    if (findSimulation(ai)) for (const panel of panels) panel.update?.()
  }
  const timer = setInterval(update, REFRESH_MS)
  update()
  return () => {
    clearInterval(timer)
    for (const panel of panels) {
      panel.destroy()
      panel.element.remove()
    }
    removeStyles()
  }
}

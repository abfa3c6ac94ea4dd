import type { Creature } from '../../workbench/index.js'

export function catOf(fur: string, markings: string, eyes: string): Creature {
  return (pen, swing) => {
    pen.oval('#0003', -0.2, 0.16, 1.45, 0.8)
    pen.line(fur, 0.28, `M-1.1 0C-1.7 ${swing * 0.3} -2.1 ${0.5 - swing * 0.5} -2.65 ${0.15 + swing * 0.55}`)
    pen.oval(markings, -2.62, 0.17 + swing * 0.53, 0.17)
    for (const side of [-1, 1]) {
      pen.oval('#fff3e0', 0.4 + side * swing * 0.28, side * 0.56, 0.27, 0.17)
      pen.oval('#fff3e0', -0.85 - side * swing * 0.28, side * 0.58, 0.27, 0.18)
    }
    pen.oval(fur, -0.3, 0, 1.08, 0.62)
    for (const x of [-0.95, -0.58, -0.2]) pen.line(markings, 0.13, `M${x} -0.4Q${x - 0.16} 0 ${x} 0.4`)
    for (const side of [-1, 1]) {
      pen.shape(markings, `M0.95 ${side * 0.45}L0.36 ${side * 0.98}L0.38 ${side * 0.2}Z`)
      pen.shape('#f5a9b0', `M0.75 ${side * 0.48}L0.45 ${side * 0.78}L0.46 ${side * 0.38}Z`)
      pen.line('#fffc', 0.035, `M1.3 ${side * 0.15}L1.55 ${side * 0.72}M1.28 ${side * 0.18}L1.3 ${side * 0.82}`)
    }
    pen.oval(fur, 0.85, 0, 0.56, 0.58)
    pen.oval('#fff3e0', 1.22, 0, 0.2, 0.25)
    pen.oval('#e8707f', 1.36, 0, 0.07, 0.09)
    for (const side of [-1, 1]) {
      pen.oval(eyes, 1.02, side * 0.26, 0.12, 0.13)
      pen.oval('#111', 1.03, side * 0.26, 0.1, 0.045)
    }
  }
}

export function mouseOf(fur: string, alive: boolean): Creature {
  return (pen, swing) => {
    pen.oval('#0003', -0.1, 0.2, 1.3, 0.85)
    pen.line('#eeb0b4', 0.14, `M-1 0C-1.6 ${swing * 0.6} -2.1 ${-swing * 0.6} -2.85 ${swing * 0.4}`)
    pen.shape(fur, 'M1.55 0C1.1 -0.5 0.3 -0.82 -0.4 -0.78C-1.4 -0.7 -1.4 0.7 -0.4 0.78C0.3 0.82 1.1 0.5 1.55 0Z')
    pen.oval('#ee8f9b', 1.55, 0, 0.15)
    for (const side of [-1, 1]) {
      pen.oval(fur, 0.35, side * 0.72, 0.46)
      pen.oval('#f3b9be', 0.4, side * 0.76, 0.3)
      pen.line('#fffb', 0.05, `M1.3 ${side * 0.15}L1.6 ${side * 0.7}`)
      if (alive) pen.oval('#1a1a1a', 0.98, side * 0.22, 0.11)
      else pen.line('#1a1a1a', 0.08, `M0.85 ${side * 0.12}l0.24 ${side * 0.24}m0 ${-side * 0.24}l-0.24 ${side * 0.24}`)
    }
  }
}

/** Seen from the side. */
export function fishOf(body: string, fins: string, { stripes = '', teeth = false } = {}): Creature {
  return (pen, swing) => {
    const depth = teeth ? 0.62 : 0.85
    const tail = -2.05 + Math.abs(swing) * 0.22
    pen.shape(fins, `M-1 0L${tail} ${-0.8 + swing * 0.22}Q${tail + 0.4} ${swing * 0.15} ${tail} ${0.8 + swing * 0.22}Z`)
    pen.shape(fins, teeth ? 'M0.35 -0.45Q0 -1 -0.5 -1.2L-0.5 -0.35Z' : 'M0.5 -0.55Q-0.2 -1.35 -0.8 -0.35Z')
    pen.shape(
      body,
      `M1.4 0C1 ${-depth * 1.15} -0.4 ${-depth * 1.1} -1.3 ${swing * 0.08}C-0.4 ${depth * 1.1} 1 ${depth * 1.15} 1.4 0Z`,
    )
    pen.shape('#fff6', `M1.3 0.14C0.8 ${depth * 1.05} -0.3 ${depth} -1 0.24Q0.2 0.38 1.3 0.14Z`)
    if (stripes)
      for (const x of [0.4, -0.35])
        pen.line(stripes, 0.24, `M${x} ${-0.55 - x * 0.12}Q${x - 0.16} 0 ${x} ${0.55 + x * 0.12}`)
    pen.oval(fins, 0.05, 0.28, 0.34, 0.14, -0.6 + swing * 0.35)
    pen.oval('#fff', 0.88, -0.14, teeth ? 0.1 : 0.2)
    pen.oval('#10151d', 0.91, -0.14, teeth ? 0.065 : 0.115)
    if (!teeth) return
    pen.line('#2b3440', 0.045, 'M0.45 -0.18v0.3M0.33 -0.2v0.34')
    pen.shape('#38141c', 'M1.32 0.1L0.68 0.2L1.17 0.33Z')
    pen.line('#fff', 0.04, 'M1.26 0.12l-0.07 0.12l-0.07 -0.09l-0.07 0.1l-0.07 -0.08l-0.07 0.07')
  }
}

/** A wizard from above: mostly hat. */
export const wizard: Creature = (pen, swing) => {
  pen.oval('#0004', 0, 0.15, 1.25)
  for (const side of [-1, 1]) {
    pen.oval('#3a2a1c', 0.55 + side * swing * 0.45, side * 0.4, 0.42, 0.22)
    pen.oval('#f0c9a0', 0.35 - side * swing * 0.35, side * 1.12, 0.24)
  }
  pen.oval('#4b3c9c', -0.1, 0, 0.8, 1.2)
  pen.shape('#f2f2f2', 'M0.5 -0.5Q1.3 -0.35 1.6 0Q1.3 0.35 0.5 0.5Z')
  pen.oval('#f0c9a0', 0.92, 0, 0.2, 0.16)
  pen.oval('#6a57d4', -0.05, 0, 0.92)
  pen.oval('#ffc857', -0.1, 0, 0.6)
  pen.shape('#8473ea', `M-0.1 -0.5A0.5 0.5 0 0 1 -0.1 0.5Q-0.7 0.4 -1.3 ${swing * 0.12}Q-0.7 -0.4 -0.1 -0.5Z`)
}

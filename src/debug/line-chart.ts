import { escapeMarkup, PALETTE } from './markup.js'

export interface Series {
  readonly name: string
  /** Agents and milliseconds. */
  readonly points: readonly (readonly [number, number])[]
}

const PLOT = { left: 64, right: 540, top: 44, bottom: 290 }
const DASHES = ['', '7 3', '2 3']
const FASTEST_MS = 0.001

/** Whole powers of ten that span some values. */
function decadesOf(values: readonly number[]): number[] {
  const lowest = Math.floor(Math.log10(Math.min(...values)))
  const highest = Math.max(lowest + 1, Math.ceil(Math.log10(Math.max(...values))))
  return Array.from({ length: highest - lowest + 1 }, (_, step) => lowest + step)
}

function scaleOf(decades: readonly number[], from: number, to: number): (value: number) => string {
  return (value) => (from + ((Math.log10(value) - decades[0]) / (decades.length - 1)) * (to - from)).toFixed(1)
}

/** Cost against population on logarithmic axes, as SVG that needs no script. */
export function lineChart(title: string, allSeries: readonly Series[], budgetMs?: number): string {
  const series = allSeries.map(({ name, points }) => ({
    name,
    points: points.map(([agents, ms]) => [Math.max(1, agents), Math.max(FASTEST_MS, ms)]),
  }))
  const [across, up] = [0, 1].map((axis) =>
    decadesOf([
      ...series.flatMap(({ points }) => points.map((point) => point[axis])),
      ...(axis === 1 && budgetMs ? [budgetMs] : []),
    ]),
  )
  const toX = scaleOf(across, PLOT.left, PLOT.right)
  const toY = scaleOf(up, PLOT.bottom, PLOT.top)
  const label = (decade: number): string => Number(`1e${decade}`).toLocaleString('en')
  const lines = series.map(({ name, points }, index) => {
    const stroke = `stroke="${PALETTE[index % PALETTE.length]}" stroke-width="2.5" stroke-dasharray="${DASHES[index % DASHES.length]}" fill="none"`
    const dots = points.map(
      ([agents, ms]) =>
        `<circle cx="${toX(agents)}" cy="${toY(ms)}" r="3.5" fill="${PALETTE[index % PALETTE.length]}"><title>${agents} agents: ${ms.toFixed(3)} ms</title></circle>`,
    )
    const legendY = PLOT.top + 6 + index * 20
    return `<polyline ${stroke} points="${points.map(([agents, ms]) => `${toX(agents)},${toY(ms)}`).join(' ')}"/>${dots.join('')}<path ${stroke} d="M560 ${legendY}h24"/><text x="590" y="${legendY + 4}">${escapeMarkup(name)}</text>`
  })
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 720 335" width="720" height="335" role="img" aria-label="${escapeMarkup(title)}" font-family="system-ui, sans-serif" font-size="13" fill="#c9d3df">`,
    `<rect width="720" height="335" rx="8" fill="#161c26"/><text x="${PLOT.left}" y="25" font-size="15" font-weight="600">${escapeMarkup(title)}</text>`,
    ...across.map(
      (decade) =>
        `<path stroke="#303b4b" d="M${toX(10 ** decade)} ${PLOT.top}V${PLOT.bottom}"/><text x="${toX(10 ** decade)}" y="${PLOT.bottom + 18}" text-anchor="middle">${label(decade)}</text>`,
    ),
    ...up.map(
      (decade) =>
        `<path stroke="#303b4b" d="M${PLOT.left} ${toY(10 ** decade)}H${PLOT.right}"/><text x="${PLOT.left - 8}" y="${toY(10 ** decade)}" dy="4" text-anchor="end">${label(decade)}</text>`,
    ),
    `<text x="300" y="327" text-anchor="middle">agents</text><text transform="translate(16 167) rotate(-90)" text-anchor="middle">ms per tick</text>`,
    ...(budgetMs
      ? [
          `<path stroke="#fff" stroke-dasharray="4 4" d="M${PLOT.left} ${toY(budgetMs)}H${PLOT.right}"/><text x="${PLOT.left + 6}" y="${toY(budgetMs)}" dy="-5">budget, ${budgetMs} ms</text>`,
        ]
      : []),
    ...lines,
    '</svg>',
  ].join('\n')
}

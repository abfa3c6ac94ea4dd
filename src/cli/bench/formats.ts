import { lineChart } from '../../debug/line-chart.js'
import { escapeMarkup } from '../../debug/markup.js'
import { csvLine } from '../../debug/tables.js'
import { describeWorstTick } from '../../debug/timing.js'
import { formatTable } from '../output.js'
import { type BenchFile, timingsOf } from './compare.js'
import type { Measurement } from './measure.js'

const SPREAD = ['median', 'p95', 'p99', 'worst'] as const

function headingOf({ scenario, agents, asleep, kernels, memoryBytes, collections }: Measurement): string {
  return `${scenario}, ${agents} agents${asleep ? ` (${asleep} asleep)` : ''}, ${kernels} kernels: ${(memoryBytes / 2 ** 20).toFixed(1)} MiB, ${collections} garbage collections`
}

/** Each table with the line that goes above it. */
function tablesOf({ results, comparison, budget }: BenchFile): [string, string[][]][] {
  const tables = results.flatMap((result): [string, string[][]][] => [
    [
      headingOf(result),
      [
        ['ms per tick', ...SPREAD],
        ...timingsOf(result).map(([name, timing]) => [name, ...SPREAD.map((key) => timing[key].toFixed(3))]),
      ],
    ],
    ...(result.worstTick ? [[`The worst was ${describeWorstTick(result.worstTick)}`, []] as [string, string[][]]] : []),
    [
      'Passes of the last tick',
      [
        ['pass', 'agents', 'as SIMD', 'why not the rest'],
        ...(result.passes ?? []).map(({ pass, agents, simd, reason = '' }) => [
          pass,
          String(agents),
          String(simd),
          reason,
        ]),
      ],
    ],
  ])
  if (comparison) {
    const rows = comparison.map(({ system, agents, before, after, verdict }) => [
      system,
      String(agents),
      before.toFixed(3),
      after.toFixed(3),
      verdict,
    ])
    tables.push(['Medians against the saved run', [['system', 'agents', 'before', 'after', 'verdict'], ...rows]])
  }
  if (budget)
    tables.push([`Largest population whose 95th-percentile tick fits ${budget.milliseconds} ms: ${budget.agents}`, []])
  return tables
}

function toText(file: BenchFile): string {
  return `${tablesOf(file)
    .map(([heading, rows]) => `${heading}\n${formatTable(rows)}`.trimEnd())
    .join('\n\n')}\n`
}

function toCsv({ results }: BenchFile): string {
  const rows = results.flatMap((result) =>
    timingsOf(result).map(([name, timing]) => [
      result.scenario,
      result.agents,
      result.kernels,
      name,
      ...SPREAD.map((key) => Number(timing[key].toFixed(5))),
      result.memoryBytes,
      result.collections,
    ]),
  )
  return [['scenario', 'agents', 'kernels', 'system', ...SPREAD, 'memoryBytes', 'collections'], ...rows]
    .map(csvLine)
    .join('')
}

function toHtml(file: BenchFile): string {
  const { results, machine } = file
  const chartOf = (title: string, series: [string, (result: Measurement) => number][]): string =>
    lineChart(
      title,
      series.map(([name, valueOf]) => ({ name, points: results.map((result) => [result.agents, valueOf(result)]) })),
    )
  const row = (cells: readonly string[], tag: string): string =>
    `<tr>${cells.map((cell) => `<${tag}>${escapeMarkup(cell)}</${tag}>`).join('')}</tr>`
  const title = escapeMarkup(`Prowl benchmark: ${results[0].scenario}`)
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>${title}</title>
<style>
body { font: 15px system-ui, sans-serif; max-width: 760px; margin: 2rem auto; padding: 0 1rem }
table { border-collapse: collapse; font-variant-numeric: tabular-nums } svg { max-width: 100%; height: auto }
td, th { padding: 3px 14px; text-align: right; border-bottom: 1px solid #ddd } :is(td, th):first-child { text-align: left }
</style>
<h1>${title}</h1>
<p>${escapeMarkup(`${machine.cpu}, Node ${machine.node}`)}</p>
${chartOf(
  'Median cost of each system',
  Object.keys(results[0].systems).map((name) => [name, (result) => result.systems[name].median]),
)}
${chartOf(
  'The whole tick',
  SPREAD.map((key) => [key, (result) => result.tick[key]]),
)}
${tablesOf(file)
  .map(
    ([heading, rows]) =>
      `<h3>${escapeMarkup(heading)}</h3><table>${rows.map((cells, index) => row(cells, index === 0 ? 'th' : 'td')).join('')}</table>`,
  )
  .join('\n')}
</html>
`
}

export const FORMATS = {
  table: toText,
  json: (file: BenchFile): string => `${JSON.stringify(file, null, 2)}\n`,
  csv: toCsv,
  html: toHtml,
}

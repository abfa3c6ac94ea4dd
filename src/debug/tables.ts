import { type Machine, requireMachine, type Row, tableOf } from '../../systems/fsm/index.js'

const HEADINGS = ['Machine', 'From', 'When', 'Action', 'To']

export function nameOfSource(row: Row): string {
  return row.source.name || '(any state)'
}

/** The headings and then the rows. Several machines get a first column for their names. */
function cellsOf(machines: Machine | readonly Machine[]): string[][] {
  const rows = [machines]
    .flat()
    .flatMap((machine) =>
      tableOf(requireMachine(machine)).rows.map((row) => [
        machine.name,
        nameOfSource(row),
        row.reason,
        row.action,
        row.action === 'pop' ? '(suspended state)' : (row.target?.name ?? ''),
      ]),
    )
  return [HEADINGS, ...rows].map((cells) => cells.slice(Array.isArray(machines) ? 0 : 1))
}

/** One line of CSV. Text that a spreadsheet would run as a formula gets an apostrophe in front. */
export function csvLine(cells: readonly unknown[]): string {
  const texts = cells.map((cell) =>
    typeof cell === 'string' && /^(\s*[=+\-@]|[\t\r])/.test(cell) ? `'${cell}` : String(cell ?? ''),
  )
  return `${texts.map((text) => (/[",;\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text)).join(',')}\n`
}

function markdownLine(cells: readonly string[]): string {
  const escape = (cell: string): string =>
    cell
      .replace(/[\\|`*[\]~$]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])/g, '\\$&')
      .replace(/[&<>\r\n]/g, (character) => `&#${character.charCodeAt(0)};`)
  return `| ${cells.map(escape).join(' | ')} |\n`
}

/** The machine's transition table, in the order in which each state tries its rows. */
export function toMarkdown(machines: Machine | readonly Machine[]): string {
  const [headings, ...rows] = cellsOf(machines)
  return [headings, headings.map(() => '---'), ...rows].map(markdownLine).join('')
}

/** The table of `toMarkdown` as CSV, for a spreadsheet. */
export function toCsv(machines: Machine | readonly Machine[]): string {
  return cellsOf(machines).map(csvLine).join('')
}

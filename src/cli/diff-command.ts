import { diffSnapshots, type SavedValue } from '../rollback/index.js'
import { decodeSnapshot } from '../snapshots/format.js'
import { about, readInput } from './files.js'
import { formatTable, print, printJson } from './output.js'

const MOST_SHOWN = 20
const WIDEST_VALUE = 60

function show(value: SavedValue): string {
  const text = typeof value === 'object' ? JSON.stringify(value) : Object.is(value, -0) ? '-0' : String(value ?? 'none')
  return text.length > WIDEST_VALUE ? `${text.slice(0, WIDEST_VALUE - 3)}...` : text
}

/** As with diff, the exit status is 1 if there is any difference. */
export function diffCommand(first: string, second: string, flags: { json?: boolean }): void {
  const [ours, theirs] = [first, second].map((file) => {
    const bytes = readInput(file)
    about(file, () => decodeSnapshot(bytes))
    return bytes
  })
  const differences = diffSnapshots(ours, theirs)
  if (differences.length > 0) process.exitCode = 1
  if (flags.json) return printJson(differences)
  if (differences.length === 0) return print('The two snapshots hold the same world.')
  const rows = differences
    .slice(0, MOST_SHOWN)
    .map(({ ref, field, ...values }) => [
      ref ? `agent ${ref}` : 'world',
      field,
      show(values.first),
      show(values.second),
    ])
  print(formatTable([['', 'field', first, second], ...rows], ''))
  if (differences.length > MOST_SHOWN) print(`And ${differences.length - MOST_SHOWN} more. --json lists them all.`)
}

import { writeSync } from 'node:fs'
import { SingleBar } from 'cli-progress'

/** Writes all of some text before it returns, so that a long trace into a slow pipe does not pile up in memory. */
export function writeAll(file: number, text: string): void {
  for (let bytes = Buffer.from(text); bytes.length > 0;) {
    try {
      bytes = bytes.subarray(writeSync(file, bytes))
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException
      // The reader has had enough, as `head` does.
      if (code === 'EPIPE') process.exit(0)
      if (code !== 'EAGAIN') throw error
    }
  }
}

export function print(text: string): void {
  writeAll(1, text.endsWith('\n') ? text : `${text}\n`)
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2))
}

/** Columns lined up: the first to the left, and the rest to the right. */
export function formatTable(rows: readonly (readonly string[])[], indent = '  '): string {
  const widths = rows[0]?.map((_, column) => Math.max(...rows.map((row) => row[column].length))) ?? []
  return rows
    .map(
      (row) =>
        indent +
        row.map((cell, column) => (column === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[column]))).join('  '),
    )
    .join('\n')
}

export interface Progress {
  update(done: number): void
  stop(): void
}

/** A bar on a terminal, and a line now and then anywhere else. */
export function startProgress(label: string, total: number): Progress {
  if (!process.stderr.isTTY) {
    let shown = performance.now()
    console.error(label)
    return {
      update(done) {
        if (performance.now() - shown < 5000) return
        shown = performance.now()
        console.error(`${label}: ${done} of ${total}`)
      },
      stop: () => {},
    }
  }
  const bar = new SingleBar({ format: '{label} {bar} {value}/{total}', clearOnComplete: true, stream: process.stderr })
  bar.start(total, 0, { label })
  return { update: (done) => bar.update(done), stop: () => bar.stop() }
}

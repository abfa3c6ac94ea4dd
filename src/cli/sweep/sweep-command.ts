import { availableParallelism } from 'node:os'
import { Worker } from 'node:worker_threads'
import { findScenario } from '../arguments.js'
import { checkWritable, readLevelFile, writeAtomically } from '../files.js'
import { startProgress, writeAll } from '../output.js'
import { formatRows, type Job, listJobs, type Outcome, type Row, type Setting } from './rows.js'

export interface SweepFlags extends Pick<Setting, 'seconds' | 'kernels'> {
  seeds: number[]
  set?: string[]
  level?: string
  workers?: number
  shard?: [index: number, count: number]
  format?: 'csv' | 'jsonl'
  out?: string
}

interface Sink {
  /** `rows` has a gap for each run that is not finished. With `last`, no more will come. */
  update(rows: readonly (Row | undefined)[], last: boolean): void
}

/** Replaces the whole file, in order, as often as it can without spending over a tenth of the time on it. */
function fileSink(path: string, format: 'csv' | 'jsonl'): Sink {
  let notBefore = 0
  let timer: NodeJS.Timeout | undefined
  const update: Sink['update'] = (rows, last) => {
    clearTimeout(timer)
    const start = performance.now()
    if (!last && start < notBefore) return void (timer = setTimeout(update, notBefore - start, rows, false))
    const finished = rows.filter((row) => row !== undefined)
    if (finished.length === 0) return
    const { heading, lineOf } = formatRows(format, finished)
    writeAtomically(path, heading + finished.map(lineOf).join(''))
    notBefore = start + 10 * (performance.now() - start)
  }
  return { update }
}

/** Prints rows in order as they come. The first run that succeeds decides the columns. */
function printingSink(format: 'csv' | 'jsonl'): Sink {
  let next = 0
  let lineOf: ((row: Row) => string) | undefined
  return {
    update(rows, last) {
      if (!lineOf) {
        const deciding = last
          ? (rows.find((row) => row && !row.error) ?? rows.find(Boolean))
          : rows.find((row) => !row?.error)
        if (!deciding) return
        const chosen = formatRows(format, [deciding])
        lineOf = chosen.lineOf
        writeAll(1, chosen.heading)
      }
      for (; next < rows.length && (rows[next] || last); next++) if (rows[next]) writeAll(1, lineOf(rows[next] as Row))
    },
  }
}

/** Resolves when every job is done. */
function runJobs(
  jobs: readonly Job[],
  setting: Setting,
  workerCount: number,
  onRow: (place: number, row: Row) => void,
): Promise<unknown> {
  let next = 0
  const work = (resolve: () => void, reject: (error: Error) => void): void => {
    const worker = new Worker(new URL('./sweep-worker.js', import.meta.url), { workerData: setting })
    let place = 0
    const takeJob = (): void => {
      if (next < jobs.length) worker.postMessage(jobs[(place = next++)])
      else void worker.terminate()
    }
    worker.on('message', (outcome: Outcome) => {
      onRow(place, { ...jobs[place], ...outcome })
      takeJob()
    })
    worker.on('error', reject).on('exit', resolve)
    takeJob()
  }
  return Promise.all(Array.from({ length: Math.min(workerCount, jobs.length) }, () => new Promise<void>(work)))
}

export async function sweepCommand(name: string, flags: SweepFlags): Promise<void> {
  const [shard, shards] = flags.shard ?? [1, 1]
  const jobs = listJobs(await findScenario(name), flags.seeds, flags.set ?? []).filter(
    (job) => (job.run - 1) % shards === shard - 1,
  )
  const setting = {
    name,
    seconds: flags.seconds,
    kernels: flags.kernels,
    level: flags.level === undefined ? undefined : readLevelFile(flags.level),
  }
  checkWritable(flags.out)
  const format = flags.format ?? (/\.jsonl?$/i.test(flags.out ?? '') ? 'jsonl' : 'csv')
  const sink = flags.out === undefined ? printingSink(format) : fileSink(flags.out, format)
  const rows: (Row | undefined)[] = jobs.map(() => undefined)
  const progress = startProgress(`${name}: ${jobs.length} runs`, jobs.length)
  let done = 0
  const finish = (): void => {
    progress.stop()
    sink.update(rows, true)
  }
  for (const [signal, code] of [
    ['SIGINT', 130],
    ['SIGTERM', 143],
  ] as const) {
    process.once(signal, () => {
      finish()
      console.error(`prowl: interrupted; the ${done} finished runs of ${jobs.length} were kept.`)
      process.exit(code)
    })
  }
  await runJobs(jobs, setting, flags.workers ?? availableParallelism(), (place, row) => {
    rows[place] = row
    progress.update(++done)
    sink.update(rows, false)
  }).finally(finish)
  const failed = rows.filter((row) => !row || row.error).length
  if (failed === 0) return
  console.error(`prowl: ${failed} of ${jobs.length} runs failed; see the error column.`)
  process.exitCode = 1
}

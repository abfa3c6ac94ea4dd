import { openSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { findScenario, levelFor } from '../arguments.js'
import { checkOutputs, isStream, writeAtomically, writing } from '../files.js'
import { type LevelFlags } from '../level-files.js'
import { startProgress, writeAll } from '../output.js'
import { onInterrupt, runJobs } from '../workers.js'
import { formatRows, type Job, listJobs, type Outcome, type Row, type Setting } from './rows.js'

export interface SweepFlags extends Pick<Setting, 'seconds' | 'kernels'>, LevelFlags {
  seeds: number[]
  set?: string[]
  workers?: number
  shard?: [index: number, count: number]
  format?: 'csv' | 'jsonl'
  out?: string
}

interface Sink {
  /** `rows` has a gap for each run that is not finished. With `last`, no more will come. */
  update(rows: readonly (Row | undefined)[], last: boolean): void
}

/** For work in a timer or an event, where nobody could catch what it throws. */
function attempt(work: () => void, onError: (error: unknown) => void): void {
  try {
    work()
  } catch (error) {
    onError(error)
  }
}

/** Replaces the whole file, in order, as often as it can without spending over a tenth of the time on it. */
function fileSink(path: string, format: 'csv' | 'jsonl', onError: (error: unknown) => void): Sink {
  let notBefore = 0
  let timer: NodeJS.Timeout | undefined
  const write = (rows: Parameters<Sink['update']>[0]): void => {
    const start = performance.now()
    const finished = rows.filter((row) => row !== undefined)
    if (finished.length === 0) return
    const { heading, lineOf } = formatRows(format, finished)
    writeAtomically(path, heading + finished.map(lineOf).join(''))
    notBefore = start + 10 * (performance.now() - start)
  }
  return {
    update(rows, last) {
      clearTimeout(timer)
      if (last) write(rows)
      else timer = setTimeout(() => attempt(() => write(rows), onError), notBefore - performance.now())
    },
  }
}

/** Writes each row once, in order, as they come. The first run that succeeds decides the columns. */
function streamSink(write: (text: string) => void, format: 'csv' | 'jsonl'): Sink {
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
        write(chosen.heading)
      }
      for (; next < rows.length && (rows[next] || last); next++) if (rows[next]) write(lineOf(rows[next] as Row))
    },
  }
}

function openSink(out: string | undefined, format: 'csv' | 'jsonl', onError: (error: unknown) => void): Sink {
  if (out !== undefined && !isStream(out)) return fileSink(out, format, onError)
  const file = out === undefined ? 1 : writing(out, () => openSync(out, 'w'))
  return streamSink((text) => writing(out ?? 'Standard output', () => writeAll(file, text)), format)
}

export async function sweepCommand(name: string, flags: SweepFlags): Promise<void> {
  const [shard, shards] = flags.shard ?? [1, 1]
  const scenario = await findScenario(name)
  const jobs = listJobs(scenario, flags.seeds, flags.set ?? []).filter((job) => (job.run - 1) % shards === shard - 1)
  const setting = {
    name,
    seconds: flags.seconds,
    kernels: flags.kernels,
    level: levelFor(scenario, flags),
  }
  checkOutputs({ '--out': flags.out })
  const format = flags.format ?? (/\.jsonl?$/i.test(flags.out ?? '') ? 'jsonl' : 'csv')
  // Runs whose rows cannot be written are wasted, so the first failure to write stops them all.
  const writingFailed = new AbortController()
  const giveUp = (error: unknown): void => writingFailed.abort(error)
  const { signal: failure } = writingFailed

  const sink = openSink(flags.out, format, giveUp)
  const rows: (Row | undefined)[] = jobs.map(() => undefined)
  const progress = startProgress(`${name}: ${jobs.length} runs`, jobs.length)
  let done = 0
  const finish = (): void => {
    progress.stop()
    if (!failure.aborted) attempt(() => sink.update(rows, true), giveUp)
  }
  onInterrupt(() => {
    finish()
    const outcome = failure.aborted
      ? (failure.reason as Error).message
      : `the ${done} finished runs of ${jobs.length} were kept.`
    console.error(`prowl: interrupted; ${outcome}`)
  })
  await runJobs<Job, { isDone: true; outcome: Outcome }>({
    script: new URL('./sweep-worker.js', import.meta.url),
    setting,
    jobs,
    size: flags.workers ?? availableParallelism(),
    signal: failure,
    onReport(place, { outcome }) {
      rows[place] = { ...jobs[place], ...outcome }
      progress.update(++done)
      if (!failure.aborted) attempt(() => sink.update(rows, false), giveUp)
    },
  }).finally(finish)
  failure.throwIfAborted()
  const failed = rows.filter((row) => !row || row.error).length
  if (failed === 0) return
  console.error(`prowl: ${failed} of ${jobs.length} runs failed; see the error column.`)
  process.exitCode = 1
}

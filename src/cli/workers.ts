import { setMaxListeners } from 'node:events'
import { Worker } from 'node:worker_threads'

/** What a worker posts: any number of reports on the job that it has, of which the last says `isDone`. */
export interface WorkerReport {
  readonly isDone: boolean
}

export interface Crew<Job, Report> {
  readonly script: URL
  /** Each worker's `workerData`. */
  readonly setting: object
  readonly jobs: readonly Job[]
  readonly size: number
  /** Stops every worker. */
  readonly signal: AbortSignal
  onReport(place: number, report: Report): void
  /** With this, a worker that has said nothing for so long is ended, its job is given up, and another takes over. */
  readonly patience?: { readonly milliseconds: number; onSilence(place: number): void }
}

/** Shares jobs out among worker threads. Resolves when every job is done, or when the signal has stopped them. */
export async function runJobs<Job, Report extends WorkerReport>(crew: Crew<Job, Report>): Promise<void> {
  const { jobs, signal, patience } = crew
  let next = 0
  const work = (resolve: () => void, reject: (error: unknown) => void): void => {
    const worker = new Worker(crew.script, { workerData: crew.setting })
    const end = (): void => void worker.terminate()
    let place: number | undefined
    const giveUp = (): void => {
      if (place !== undefined) patience?.onSilence(place)
      place = undefined
      end()
    }
    const watchdog = patience && setTimeout(giveUp, patience.milliseconds)
    const takeJob = (): void => {
      place = next < jobs.length ? next++ : undefined
      if (place === undefined) end()
      else worker.postMessage(jobs[place])
    }
    signal.addEventListener('abort', end)
    worker.on('message', (report: Report) => {
      if (place === undefined) return
      watchdog?.refresh()
      crew.onReport(place, report)
      if (report.isDone) takeJob()
    })
    worker.on('error', reject).on('exit', (code) => {
      clearTimeout(watchdog)
      signal.removeEventListener('abort', end)
      if (place === undefined || signal.aborted) resolve()
      else reject(new Error(`A run ended its thread with code ${code}. A hook must not call process.exit.`))
    })
    takeJob()
  }
  setMaxListeners(0, signal)
  const keepWorking = async (): Promise<void> => {
    while (next < jobs.length && !signal.aborted) await new Promise<void>(work)
  }
  await Promise.all(Array.from({ length: crew.size }, keepWorking))
}

/** Has a command say what it has so far before it ends on an interrupt, with the exit code that shells expect. */
export function onInterrupt(finish: () => void): void {
  for (const [signal, code] of [
    ['SIGINT', 130],
    ['SIGTERM', 143],
  ] as const) {
    process.once(signal, () => {
      finish()
      process.exit(code)
    })
  }
}

import { resolve } from 'node:path'
import type { LevelReport } from '../../workbench/dev-page.js'
import { type LevelFlags, levelOf } from '../level-files.js'

/** The level that the flags give, and the files that it was read from. */
export class WatchedLevel {
  readonly files = new Set<string>()

  /** A level that is bad from the start is refused at once, as by any other command. */
  constructor(private readonly flags: LevelFlags) {
    levelOf(flags, { onRead: (file) => this.files.add(resolve(file)) })
  }

  read(): LevelReport {
    const warnings: string[] = []
    try {
      return {
        level: levelOf(this.flags, {
          onRead: (file) => this.files.add(resolve(file)),
          onWarning: (text) => warnings.push(text),
        }),
        warnings,
      }
    } catch (error) {
      return { fault: (error as Error).message, warnings }
    }
  }
}

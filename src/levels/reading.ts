import type { Documents } from './documents.js'
import type { LevelDraft, Traits, ZoneValues } from './draft.js'
import type { WallRules } from './wall-rules.js'

/** One attempt at reading an editor's file into a draft. */
export interface Reading {
  readonly documents: Documents
  readonly path: string
  readonly options: {
    readonly level?: string
    readonly project?: string
    readonly list?: (folder: string) => readonly string[]
    readonly zone?: (name: string) => ZoneValues | false | undefined
    readonly obstacle?: (name: string) => Traits | false | undefined
  }
  readonly draft: LevelDraft
  readonly walls: WallRules
}

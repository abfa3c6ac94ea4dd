/** An option by which a level could be read another way. It is the `cause` of an error, or comes with a warning. */
export interface LevelChoice {
  /** The option of `readLevel` or `loadLevel` that would make the difference. */
  readonly option: 'level' | 'solid'
  /** Each is a value for `level`, or a member for `solid`. */
  readonly choices: string[]
}

export interface Warning {
  readonly message: string
  readonly choice?: LevelChoice
}

/** Undefined if there is nothing to choose from. No option can name what has a blank name. */
export function choiceOf(option: LevelChoice['option'], names: Iterable<string>): LevelChoice | undefined {
  const choices = [...new Set(names)].filter((name) => name.trim() !== '')
  return choices.length > 0 ? { option, choices } : undefined
}

import { defineExtension } from '../../index.js'

/** The score, which outlasts rounds. */
export const game = defineExtension({ name: 'game', worldData: { kills: 'i32', rounds: 'i32', roundOver: 'bool' } })

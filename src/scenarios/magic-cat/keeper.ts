import { defineMachine } from '../../index.js'
import { data, lookAround, standStill } from './keeper-data.js'
import * as patrol from './patrol.js'
import * as pursuit from './pursuit.js'
import { rules } from './rules.js'

/**
 * Patrol is suspended by `push` and taken up again by `pop`. Search and Carry pass between each other
 * with `to`, so however many interruptions come, only one patrol is ever waiting.
 */
export const keeper = defineMachine({
  name: 'keeper',
  initial: 'Patrol',
  messages: ['GO_BACK', 'GRABBED', 'CAGED', 'DROPPED', 'NEW_GAME'],
  data,
  guards: {
    reachesCat: pursuit.reachesCat,
    alert: (a) => a.alert,
    reachesCatOnRound: (a) => !a.data.away && pursuit.reachesCat(a),
    alertOnRound: (a) => !a.data.away && a.alert,
    calm: (a) => !a.alert,
    inRoom: patrol.isInRoom,
    back: (a) => a.arrived || a.stuck,
    betterLead: pursuit.hasBetterLead,
    lostHold: (a) => !pursuit.holdsCat(a),
    noCage: (a) => a.data.cage < 0,
    atCage: pursuit.isAtCage,
  },
  global: { update: pursuit.stopIgnoringInTime, on: { NEW_GAME: { to: 'Patrol' } } },
  states: {
    Patrol: {
      maxSpeed: (a) => rules(a.ai).patrolSpeed,
      initial: 'Travel',
      transitions: [
        { when: 'reachesCatOnRound', push: 'Carry' },
        { when: 'alertOnRound', push: 'Search' },
      ],
      states: {
        Travel: {
          enter: patrol.walkToPoint,
          transitions: [{ when: 'inRoom', to: 'Room' }],
          on: { ARRIVED: { to: 'Room' }, STUCK: { to: 'Travel', run: patrol.pickPoint } },
        },
        Room: {
          initial: 'Walk',
          exit: patrol.notePlace,
          resume: patrol.goBackIfAway,
          transitions: [{ after: patrol.roomTime, to: 'Travel', run: patrol.nextRoom }],
          on: { GO_BACK: { push: 'Return' } },
          states: {
            Walk: {
              enter: patrol.walkToPoint,
              on: { ARRIVED: { to: 'Wait', run: patrol.collectBooks }, STUCK: { to: 'Walk', run: patrol.pickPoint } },
            },
            Wait: {
              enter: standStill,
              update: lookAround,
              transitions: [{ after: patrol.waitTime, to: 'Walk', run: patrol.pickPoint }],
            },
          },
        },
        Return: {
          enter: patrol.walkBack,
          transitions: [
            { when: 'reachesCat', to: 'Carry' },
            { when: 'alert', to: 'Search' },
            { when: 'back', pop: true, run: patrol.settleHere },
          ],
        },
      },
    },
    Search: {
      maxSpeed: (a) => rules(a.ai).searchSpeed,
      initial: 'Approach',
      enter: pursuit.takeBestLead,
      transitions: [
        { when: 'reachesCat', to: 'Carry' },
        { when: 'calm', pop: true },
        { when: 'betterLead', to: 'Search.Approach', reenter: true, run: pursuit.takeBestLead },
      ],
      states: {
        Approach: { enter: pursuit.approachLead, on: { ARRIVED: { to: 'Look' }, STUCK: { to: 'Comb' } } },
        Look: { enter: standStill, update: lookAround, transitions: [{ after: [0.7, 1.5], to: 'Comb' }] },
        Comb: {
          enter: pursuit.combArea,
          on: { ARRIVED: { to: 'Look' }, STUCK: { to: 'Comb' }, UNREACHABLE: { run: pursuit.strayRound } },
        },
      },
    },
    Carry: {
      maxSpeed: (a) => rules(a.ai).carrySpeed,
      initial: 'Lift',
      enter: pursuit.pickUpCat,
      transitions: [{ when: 'lostHold', to: 'Search', run: pursuit.loseCat }],
      states: {
        Lift: { enter: standStill, transitions: [{ after: 0.5, to: 'ToCage' }] },
        ToCage: {
          enter: pursuit.walkToCage,
          transitions: [{ when: 'noCage', pop: true, run: pursuit.giveUpCat }],
          on: { ARRIVED: [{ when: 'atCage', to: 'Lock' }, { to: 'Lift' }], STUCK: { to: 'Lift' } },
        },
        Lock: { enter: standStill, transitions: [{ after: 0.6, pop: true, run: pursuit.lockUp }] },
      },
    },
  },
})

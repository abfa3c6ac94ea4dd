import type { Bank, Switchboard } from '../../../../systems/steering/index.js'
import { FIXED_BITS, nameOfOwnedMask, nameOfSwitch } from '../../../snapshots/saved-names.js'
import { allocate, rowsOf, type Section } from '../../../snapshots/sections.js'

/** Each mask's name, and its column in a bank. */
function masksOf({ scopes }: Switchboard): [string, (bank: Bank) => Int32Array][] {
  return [
    ['Steering.active', (bank) => bank.columns.active],
    ['Steering.raw', (bank) => bank.columns.raw],
    ...scopes.declared.map(({ name }, scope): [string, (bank: Bank) => Int32Array] => [
      nameOfOwnedMask(name),
      (bank) => bank.owned[scope].bits,
    ]),
  ]
}

function looseBehaviors({ behaviors, banks }: Switchboard): Switchboard['behaviors'] {
  return behaviors.filter(({ bank, bit }) => bank !== banks[0] || !(bit & FIXED_BITS))
}

/** For each mask that there was, its column in each bank. */
type HeldSwitches = readonly (readonly Int32Array[])[]

export function holdSwitches(switches: Switchboard, keep: (column: Int32Array) => Int32Array): HeldSwitches {
  return masksOf(switches).map(([, columnIn]) => switches.banks.map((bank) => keep(columnIn(bank))))
}

export function putSwitches(
  switches: Switchboard,
  held: HeldSwitches,
  put: (kept: Int32Array, column: Int32Array) => void,
): void {
  masksOf(switches).forEach(([, columnIn], mask) =>
    held[mask]?.forEach((kept, bank) => put(kept, columnIn(switches.banks[bank]))),
  )
}

export function packSwitches(switches: Switchboard, held: HeldSwitches, entities: Int32Array): Section[] {
  const pack = (name: string, column: Int32Array, bits: number, type: 'i32' | 'u8'): Section => {
    const values = allocate(type, entities.length)
    for (let index = 0; index < entities.length; index++) {
      const on = column[entities[index]] & bits
      values[index] = type === 'i32' ? on : +(on !== 0)
    }
    return { name, type, values }
  }
  return masksOf(switches)
    .slice(0, held.length)
    .flatMap(([name], mask) => [
      pack(name, held[mask][0], FIXED_BITS, 'i32'),
      ...looseBehaviors(switches).map(({ bank, bit, store }) =>
        pack(nameOfSwitch(name, store.name), held[mask][switches.banks.indexOf(bank)], bit, 'u8'),
      ),
    ])
}

/** Checks the saved switches, and returns the function that writes them into blank columns. */
export function planSwitches(
  switches: Switchboard,
  sections: ReadonlyMap<string, Section>,
  agents: number,
): (entities: Int32Array) => void {
  const parts = masksOf(switches).flatMap(([name, columnIn]) =>
    [
      { section: sections.get(name), bank: switches.banks[0], bit: 0 },
      ...looseBehaviors(switches).map(({ bank, bit, store }) => ({
        section: sections.get(nameOfSwitch(name, store.name)),
        bank,
        bit,
      })),
    ].flatMap(({ section, bank, bit }) => (section ? { values: rowsOf(section, agents), columnIn, bank, bit } : [])),
  )
  return (entities) => {
    for (const { values, columnIn, bank, bit } of parts) {
      const column = columnIn(bank)
      for (let index = 0; index < agents; index++)
        column[entities[index]] |= bit === 0 ? values[index] & FIXED_BITS : values[index] && bit
    }
  }
}

import type { Step } from './compile.js'
import type { Kind } from './nodes.js'

/** A tree's shape as a save keeps it, so that its progress can be found again after an edit. */
export interface Outline {
  readonly kind: Kind
  readonly name?: string
  /** Its progress field and its ended field, where it has them. */
  readonly fields: readonly (string | null)[]
  readonly children: readonly Outline[]
}

export function outlineOf({ kind, name, progressField, endedField, children }: Step): Outline {
  return {
    kind,
    ...(name && { name }),
    fields: [progressField ?? null, endedField ?? null],
    children: children.map(outlineOf),
  }
}

/** A node, known by the company that it keeps. */
interface Placed {
  readonly node: Outline
  /** The places of its ancestors among their siblings. */
  readonly path: string
  /** How near each named node is, on which side: 1 inside it, and less for each level up and each sibling between. */
  readonly nearness: Map<string, number>
  /** The names in the smallest branch round it that has any. */
  readonly closest: readonly string[]
}

function namesIn({ name, children }: Outline): string[] {
  return [...(name ? [name] : []), ...children.flatMap(namesIn)]
}

/** `ancestors` is innermost first. */
function placeAll(node: Outline, ancestors: readonly { parent: Outline; place: number }[] = []): Placed[] {
  let closest = node.children.flatMap(namesIn)
  const nearness = new Map(closest.map((name) => [`in ${name}`, 1]))
  ancestors.forEach(({ parent, place }, level) => {
    const around = [{ ...parent, children: [] }, ...parent.children].flatMap((other, at) => {
      const gap = at === 0 ? 0 : at - 1 - place
      const side = gap === 0 ? 'under' : gap < 0 ? 'after' : 'before'
      const weight = 2 ** (-2 * level) / (2 + Math.abs(gap))
      return at === place + 1 ? [] : namesIn(other).map((name) => ({ name, key: `${side} ${name}`, weight }))
    })
    for (const { key, weight } of around) nearness.set(key, Math.max(weight, nearness.get(key) ?? 0))
    if (closest.length === 0) closest = around.map(({ name }) => name)
  })
  return [
    { node, path: ancestors.map(({ place }) => place).join(), nearness, closest },
    ...node.children.flatMap((child, place) => placeAll(child, [{ parent: node, place }, ...ancestors])),
  ]
}

function likeness(old: Placed, current: Placed): number {
  let sum = old.path === current.path ? 1e-9 : 0
  for (const [key, weight] of old.nearness) sum += Math.min(weight, current.nearness.get(key) ?? 0)
  return sum
}

/** A node without a name must keep one of its closest companions, or its very place if they are all gone. */
function couldBe(old: Placed, current: Placed, names: ReadonlySet<string>): boolean {
  if (old.node.kind !== current.node.kind || old.node.name !== current.node.name) return false
  if (old.node.name || old.closest.some((name) => current.closest.includes(name))) return true
  return !old.closest.some((name) => names.has(name)) && old.path === current.path
}

/** Pairs each saved node that has fields with the present one that is most like it. */
export function matchNodes(saved: Outline, present: Outline): Map<Outline, Outline> {
  const names = new Set(namesIn(present))
  const candidates = placeAll(present)
  const pairs = placeAll(saved)
    .filter(({ node }) => node.fields.some(Boolean))
    .flatMap((old) =>
      candidates
        .filter((current) => couldBe(old, current, names))
        .map((current) => ({ old, current, likeness: likeness(old, current) })),
    )
    .sort((first, second) => second.likeness - first.likeness)
  const taken = new Set<Placed>()
  const matches = new Map<Outline, Outline>()
  for (const { old, current } of pairs) {
    if (taken.has(old) || taken.has(current)) continue
    taken.add(old).add(current)
    matches.set(old.node, current.node)
  }
  return matches
}

import { describeValue } from '../debug/data.js'
import type { Explanation } from '../extend/runner.js'
import { AgentWatch } from './agent-watch.js'
import { h, type VNode } from './preact.js'
import { subjectOf } from './sources.js'
import { ago } from './verdicts.js'

const RESULTS: Record<string, string | undefined> = { success: 'succeeded', failure: 'failed' }

function Node({ watch, node }: { watch: AgentWatch; node: Explanation }): VNode {
  const { label, subject, isRunning, secondsLeft, children } = node
  const [result, score] = [subject, node.scoreSubject].map((each) => watch.verdicts.latest(watch.selected, each))
  const isFolded = watch.folded.has(subject)
  const fold = (): void => {
    if (!watch.folded.delete(subject)) watch.folded.add(subject)
    watch.desk.redraw()
  }
  const notes = [
    score && `score ${describeValue(score.verdict)}`,
    isRunning ? 'running' : result && `${RESULTS[result.verdict] ?? result.verdict}${ago(result) || ' now'}`,
    secondsLeft && `${secondsLeft.toFixed(2)} s left`,
  ]
  return (
    <li aria-current={isRunning ? 'true' : undefined} data-result={isRunning ? undefined : result?.verdict}>
      <div>
        {children.length > 0 && (
          <button
            type="button"
            class="prowl-fold"
            aria-expanded={!isFolded}
            aria-label={`Fold ${label}`}
            onClick={fold}
          />
        )}
        <button
          type="button"
          class="prowl-node"
          onClick={() => void watch.showSource(subjectOf(label, node.origin, node.hooks))}
        >
          {label}
        </button>
        <small>{notes.filter(Boolean).join(', ')}</small>
      </div>
      {children.length > 0 && !isFolded && (
        <ul>
          {children.map((child) => (
            <Node watch={watch} node={child} />
          ))}
        </ul>
      )}
    </li>
  )
}

/** Each node has its last result and when that was, its score, and the time that it has left. */
export function TreeDiagram({ watch, name, root }: { watch: AgentWatch; name: string; root: Explanation }): VNode {
  return (
    <ul class="prowl-tree" aria-label={`Tree diagram of ${name}`}>
      <Node watch={watch} node={root} />
    </ul>
  )
}

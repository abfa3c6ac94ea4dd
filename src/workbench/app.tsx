import type { Scenario } from '../index.js'
import { AgentPanel } from '../inspector/agent-panel.js'
import { BreakPanel } from '../inspector/break-panel.js'
import { CostPanel } from '../inspector/cost-panel.js'
import { h, type VNode } from '../inspector/preact.js'
import { Timeline } from '../inspector/timeline.js'
import { wholeNumberOf } from './address.js'
import { Field } from './fields.js'
import { replayLastStretch, seek } from './live-edit.js'
import type { Action } from './notices.js'
import { Keys, type Props, Readouts, Tools } from './play-panel.js'
import { About, Caption, SetupPanel } from './setup-panel.js'
import { SweepDialog } from './sweep-dialog.js'

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16]
const ZOOM_STEP = 1.5

function Button({
  workbench,
  name,
  label,
  action,
  children,
}: Props & { name: string; label?: string; action: Action; children: string }): VNode {
  return (
    <button {...workbench.page.named(name)} type="button" aria-label={label} onClick={() => workbench.act(action)}>
      {children}
    </button>
  )
}

function TopBar({ workbench }: Props): VNode {
  const {
    page: { named },
    scenarios,
    session,
    paused,
  } = workbench
  const {
    run: { ai },
    kernels,
    target,
  } = session
  return (
    <header>
      <h1>
        <svg width="24" height="24" viewBox="0 0 32 32" aria-hidden="true">
          <path fill="#ffc857" d="M3 3l9 6h8l9-6v15c0 7-6 11-13 11S3 25 3 18z" />
          <path fill="#10151d" d="M7 16c3-1 6 1 7 4-4 1-6-1-7-4zm18 0c-3-1-6 1-7 4 4 1 6-1 7-4z" />
        </svg>
        Prowl
      </h1>
      <Field
        workbench={workbench}
        name="scenario"
        label="Scenario"
        value={session.scenario.name}
        choices={[...scenarios.keys()]}
        apply={(name) => workbench.load(scenarios.get(name) as Scenario, { seed: ai.seed, kernels })}
      />
      <Field
        workbench={workbench}
        name="seed"
        label="Seed"
        value={ai.seed}
        limits={{ step: 1 }}
        apply={(text) => workbench.restart({ seed: wholeNumberOf('The seed', text) })}
      />
      <div class="row">
        <Button workbench={workbench} name="pause" action={() => workbench.setPaused(!paused)}>
          {paused ? 'Play' : 'Pause'}
        </Button>
        <Button workbench={workbench} name="step" action={() => workbench.stepOnce()}>
          Step
        </Button>
        <Button workbench={workbench} name="reset" action={() => workbench.restart()}>
          Reset
        </Button>
        <select
          {...named('speed')}
          aria-label="Speed"
          value={workbench.speed}
          onChange={(event) => (workbench.speed = Number(event.currentTarget.value))}
        >
          {SPEEDS.map((speed) => (
            <option value={speed}>{speed}×</option>
          ))}
        </select>
        {workbench.addedNames && (
          <Button workbench={workbench} name="again" action={() => replayLastStretch(workbench)}>
            Replay with the new code
          </Button>
        )}
      </div>
      <div {...named('status')}>
        <b {...named('agents')}>{ai.agentCount.toLocaleString('en')}</b> agents · tick{' '}
        <b {...named('tick')}>{ai.tick}</b>{' '}
        <span {...named('hash')}>
          {target === undefined ? paused && `hash ${workbench.hash}` : `going to tick ${target}`}
        </span>
      </div>
    </header>
  )
}

function NoticeBoard({ workbench }: Props): VNode {
  const { shown } = workbench.notices
  return (
    <div {...workbench.page.named('notice')} role="alert" hidden={shown.length === 0}>
      {shown.map((notice) => (
        <div key={notice.topic} class={notice.isError ? 'error' : undefined}>
          <span class={notice.isError && notice.text.includes('\n') ? 'code' : undefined}>
            {notice.place && `${notice.place}\n`}
            {notice.text}
          </span>
          {notice.remedies?.map((remedy) => (
            <button type="button" onClick={() => workbench.act(() => remedy.act())}>
              {remedy.label}
            </button>
          ))}
          <button type="button" onClick={() => workbench.act(() => void (notice.isDismissed = true))}>
            Dismiss
          </button>
        </div>
      ))}
    </div>
  )
}

function BottomBar({ workbench }: Props): VNode {
  const {
    page: { named, isWholePage },
    stage,
    floors,
    session,
    inspector,
  } = workbench
  return (
    <footer>
      <div class="row">
        <small>Click to</small>
        <Tools workbench={workbench} />
        <div {...named('camera')} class="row">
          {floors.floors.length > 0 && (
            <select
              {...named('floor')}
              aria-label="Floor"
              value={floors.floor}
              onChange={(event) => (floors.floor = Number(event.currentTarget.value))}
            >
              {floors.floors.map((floor) => (
                <option key={floor} value={floor}>
                  Floor {floor}
                </option>
              ))}
            </select>
          )}
          <label>
            <input
              {...named('follow')}
              type="checkbox"
              checked={workbench.follows}
              onChange={(event) => (workbench.follows = event.currentTarget.checked)}
            />{' '}
            Follow
          </label>
          <Button workbench={workbench} name="zoom-out" label="Zoom out" action={() => stage.zoom(1 / ZOOM_STEP)}>
            −
          </Button>
          <Button workbench={workbench} name="zoom-in" label="Zoom in" action={() => stage.zoom(ZOOM_STEP)}>
            +
          </Button>
          <Button workbench={workbench} name="fit" action={() => stage.fit()}>
            Fit
          </Button>
        </div>
      </div>
      <Timeline
        watch={inspector.agent}
        past={session.history}
        position={session.target}
        hasIds={isWholePage}
        seek={(tick) => workbench.act(() => seek(workbench, tick))}
      />
    </footer>
  )
}

/** The whole page, from the workbench's state. Until there is a run, it has only the stage and the notices. */
export function App({ workbench }: Props): VNode {
  const {
    page: { named },
    inspector,
    breakpoint,
  } = workbench
  const hasRun = Boolean(workbench.session)
  return (
    <div class={workbench.files.isHovering ? 'dropping' : undefined}>
      {hasRun && <TopBar workbench={workbench} />}
      {hasRun && (
        <aside {...named('setup')} aria-label="Set-up">
          <About workbench={workbench} />
          <Caption workbench={workbench} />
          <div {...named('settings')}>
            <SetupPanel workbench={workbench} />
          </div>
        </aside>
      )}
      <main key="stage" {...named('stage')} tabIndex={0} aria-label="The world. Drag to pan, and scroll to zoom." />
      {hasRun && <Readouts workbench={workbench} />}
      {hasRun && <Keys workbench={workbench} />}
      <NoticeBoard workbench={workbench} />
      {hasRun && <BottomBar workbench={workbench} />}
      {hasRun && (
        <aside {...named('inspector')} aria-label="Panels">
          <BreakPanel breakpoint={breakpoint} redraw={() => workbench.redraw()} />
          <AgentPanel watch={inspector.agent} />
          <CostPanel costs={inspector.costs} />
        </aside>
      )}
      {workbench.sweep.isOpen && <SweepDialog workbench={workbench} />}
    </div>
  )
}

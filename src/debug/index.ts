/**
 * Traces, reports, audits and timings that watch a run without changing it, and checks of machines' definitions.
 *
 * @module
 */

export { type Audit, type AuditFinding, startAudit } from './audit/audit.js'
export type { AuditKind } from './audit/inquiry.js'
export { checkMachines, type Finding } from './checks.js'
export { type Force, inspect, type Inspection, watchForces } from './inspect.js'
export { kernelUse, type PassUse } from './kernel-use.js'
export { countEntries, type Flipper, type Reentry, type Report, type ReportOptions, startReport } from './report.js'
export { toCsv, toMarkdown } from './tables.js'
export { timeSystems } from './timing.js'
export { formatTraceEntry, startTrace, type Trace, type TraceEntry, type TraceOptions } from './trace.js'

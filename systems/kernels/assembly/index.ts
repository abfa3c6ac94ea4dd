// AssemblyScript. Each system's kernels are in its own assembly folder, and scripts/generate.mjs links them with this.
export { listGroups, setRefTable } from './blocks'

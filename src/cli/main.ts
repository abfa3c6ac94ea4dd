#!/usr/bin/env node
import { Command, CommanderError, Option } from 'commander'
import { createRequire } from 'node:module'
import { MAX_HASH_INTERVAL } from '../runs/replay-format.js'
import { collect, numberFlag } from './arguments.js'
import { benchCommand } from './bench/bench-command.js'
import { devCommand } from './dev/dev-command.js'
import { diffCommand } from './diff-command.js'
import { initCommand } from './init-command.js'
import { levelCommand } from './level-command.js'
import { runCommand } from './run-command.js'
import { checkCommand, diagramCommand, listCommand, replayCommand } from './small-commands.js'
import { soakCommand } from './soak/soak-command.js'
import { parseSeeds, parseShard } from './sweep/rows.js'
import { sweepCommand } from './sweep/sweep-command.js'

const SCENARIO = "a bundled scenario's name, or the path of a TypeScript or JavaScript module"
const BAD_INPUT = 2

const count = (flag: string, min = 1, max?: number): ((text: string) => number) =>
  numberFlag(flag, { min, max, whole: true })
const seconds = (): Option =>
  new Option('--seconds <S>', 'simulated time').argParser(numberFlag('--seconds', { max: 1e6 })).default(60)
const seed = (): Option =>
  new Option('--seed <N>', 'the seed (default: 1)').argParser(count('--seed', -Number.MAX_SAFE_INTEGER))
const seeds = (usual: string): Option =>
  new Option('--seeds <list>', 'such as 1-20,35').argParser(parseSeeds).default(parseSeeds(usual), usual)
const workers = (): Option =>
  new Option('--workers <N>', 'threads (default: one for each core)').argParser(count('--workers', 1, 256))
const kernels = (): Option => new Option('--kernels <kind>', 'which kernels run').choices(['auto', 'simd', 'js'])
const settings = (): Option => new Option('--set <key=value>', 'set a parameter; may be repeated').argParser(collect)
const solid = (): Option =>
  new Option('--solid <name>', 'make a layer, class or property of the map solid; may be repeated').argParser(collect)
const project = (): Option => new Option('--project <file>', 'a Tiled project (default: the nearest to the map)')

/** Adds a command that can be given a level. */
function commandWithLevel(name: string): Command {
  return program
    .command(name)
    .option('--level <file>', "a Tiled map or world, LDtk project or JSON level, in place of the scenario's own")
    .option('--level-name <name>', "which of an LDtk project's levels (default: the first)")
    .addOption(solid())
    .addOption(project())
}

const { version } = createRequire(import.meta.url)('../../../package.json') as { version: string }
const program = new Command('prowl')
  .description('Runs, measures and explains game-agent scenarios.')
  .version(version)
  .exitOverride()

commandWithLevel('dev')
  .description('serve the workbench on this machine, and swap in each file as it is saved')
  .argument('[scenario]', `${SCENARIO} (default: the bundled ones)`)
  .option('--port <N>', 'the port (default: 5173, or any that is free)', count('--port', 0, 65535))
  .action(devCommand)

commandWithLevel('run')
  .description('run a scenario without a display')
  .argument('<scenario>', SCENARIO)
  .addOption(seconds())
  .addOption(seed())
  .addOption(settings())
  .addOption(kernels())
  .option('--trace', 'print every transition and message')
  .option('--trace-file <file>', 'write the trace as JSON Lines')
  .option('--trace-machine <name>', 'trace one machine only')
  .option('--trace-kind <kind>', 'trace one kind only, by name or by bits')
  .option('--trace-agent <ref>', 'trace one agent only', count('--trace-agent'))
  .option('--trace-state <name>', 'trace only what leaves, enters or happens in a state')
  .option('--report', 'add time in each state, rows that never fired, and agents that flip')
  .option('--save <file>', 'write a snapshot at the end')
  .option('--load <file>', 'start from a snapshot')
  .option('--record <file>', 'write a replay')
  .option(
    '--hash-every <ticks>',
    "the interval between a replay's hashes (default: 60)",
    count('--hash-every', 1, MAX_HASH_INTERVAL),
  )
  .option('--json', 'print one JSON object')
  .action(runCommand)

program
  .command('init')
  .description('write a small project, with a test and a script for each command')
  .argument('[folder]', 'where to write it', '.')
  .action((folder: string) => initCommand(folder))

program
  .command('replay')
  .description('run a replay again, and name the first tick that differs')
  .argument('<file>')
  .option('--scenario <module>', 'the module, if the scenario is not a bundled one')
  .addOption(kernels())
  .option('--json', 'print one JSON object')
  .action(replayCommand)

program
  .command('diff')
  .description('name the agents and fields in which two snapshots differ')
  .argument('<first>')
  .argument('<second>')
  .option('--json', 'print a JSON list')
  .action(diffCommand)

commandWithLevel('bench')
  .description('measure what each system costs')
  .argument('[scenario]', `${SCENARIO} (default: flock)`)
  .option('--agents <N,N>', 'populations (default: 100,1000,10000)', (text) => text.split(',').map(count('--agents')))
  .option('--warmup <ticks>', 'ticks before measuring', count('--warmup', 0), 60)
  .option('--ticks <ticks>', 'ticks measured in each round', count('--ticks', 1, 1e6), 120)
  .option('--rounds <N>', 'fresh starts, which tell the noise', count('--rounds', 1, 1000), 3)
  .addOption(seed())
  .addOption(settings())
  .addOption(kernels())
  .addOption(
    new Option('--budget <ms>', 'find the largest population that fits this time')
      .argParser(numberFlag('--budget', { min: 0.001 }))
      .conflicts(['agents', 'compare']),
  )
  .option('--compare <file>', 'set the run beside one saved with --json')
  .option('--fail-if-slower', 'with --compare, exit 1 if the tick is slower by more than the noise')
  .addOption(
    new Option('--format <format>', "default: by --out's extension, or table").choices([
      'table',
      'json',
      'csv',
      'html',
    ]),
  )
  .option('--json', 'the same as --format json')
  .option('--out <file>', 'write the result to a file')
  .action(benchCommand)

commandWithLevel('sweep')
  .description('run many seeds and parameter values, for one row of statistics each')
  .argument('<scenario>', SCENARIO)
  .addOption(seeds('1-10'))
  .option('--set <key=value,value>', 'the values of a parameter; may be repeated', collect)
  .addOption(seconds())
  .addOption(kernels())
  .addOption(workers())
  .option('--shard <I/N>', 'run only the Ith of N shares', parseShard)
  .addOption(new Option('--format <format>', "default: by --out's extension, or csv").choices(['csv', 'jsonl']))
  .option('--out <file>', 'write the rows to a file')
  .action(sweepCommand)

commandWithLevel('soak')
  .description('play many seeds with random inputs, and report whatever goes wrong; exits 1 if anything does')
  .argument('<scenario>', SCENARIO)
  .addOption(seeds('1-50'))
  .addOption(seconds())
  .addOption(settings())
  .addOption(kernels())
  .addOption(workers())
  .option('--out <folder>', 'where to write a replay of each finding', 'prowl-soak')
  .option('--json', 'print one JSON object')
  .action(soakCommand)

program
  .command('diagram')
  .description("print a scenario's machines and trees")
  .argument('<scenario>', SCENARIO)
  .addOption(new Option('--format <format>').choices(['mermaid', 'markdown', 'csv']).default('mermaid'))
  .option('--machine <name>', 'one machine or tree only')
  .action(diagramCommand)

program
  .command('check')
  .description("look for mistakes in a scenario's machines and trees")
  .argument('<scenario>', SCENARIO)
  .option('--json', 'print the findings as JSON')
  .action(checkCommand)

program
  .command('level')
  .description('check a Tiled map or world, LDtk project or JSON level')
  .argument('<file>')
  .option('--name <level>', "which of an LDtk project's levels (default: the first)")
  .addOption(solid())
  .addOption(project())
  .option('--svg <file>', 'draw what was understood')
  .option('--floor <number>', 'draw that floor alone')
  .option('--json', 'print it as a JSON level')
  .action(levelCommand)

program
  .command('list')
  .description("list the bundled scenarios, or one's parameters")
  .argument('[scenario]', SCENARIO)
  .action(listCommand)

try {
  await program.parseAsync()
} catch (error) {
  // Commander has printed its own message by now.
  if (!(error instanceof CommanderError))
    console.error(`prowl: ${error instanceof Error ? error.message : String(error)}`)
  process.exit(error instanceof CommanderError && error.exitCode === 0 ? 0 : BAD_INPUT)
}

import js from '@eslint/js'
import globals from 'globals'
import typescript from 'typescript-eslint'

const SYSTEMS = ['perception', 'fsm', 'messaging', 'steering', 'integration', 'render']
const ENGINE_DEPENDENT =
  'sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh exp expm1 log log2 log10 log1p pow cbrt hypot random'.split(
    ' ',
  )
const PROGRAMS = '(^|/)(app|cli)/'

function forbidImports(files, regex, message, ignores = []) {
  return { files, ignores, rules: { 'no-restricted-imports': ['error', { patterns: [{ regex, message }] }] } }
}

export default typescript.config(
  { ignores: ['dist', 'dist-page'] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: { '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_' }] },
  },
  {
    files: ['components/**/*.ts', 'systems/**/*.ts', 'src/**/*.ts'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },

  // Imports run one way: components, systems, src, scenarios, and then the page and the command.
  forbidImports(['components/**'], '^\\.\\./', 'Components are data only, and import nothing above them.'),
  forbidImports(
    ['systems/**'],
    `/src/|^node:|\\.\\./(${SYSTEMS.join('|')})/`,
    'No system imports another, nor anything from src.',
  ),
  forbidImports(
    ['src/**'],
    `^node:|/scenarios/|${PROGRAMS}`,
    'The library imports neither Node nor scenarios, the page or the command.',
    ['src/{app,cli,scenarios}/**'],
  ),
  forbidImports(
    ['src/scenarios/**'],
    `^node:|/(components|systems|core|snapshots|machine|runs|debug)/|/(navigation|tiled)/(?!index)|${PROGRAMS}`,
    'Scenarios use the public API only.',
    ['src/scenarios/index.ts'],
  ),

  {
    // Simulation code: engines disagree on the last bits of these, and clocks and Math.random differ from run to run.
    files: ['components/**', 'systems/**', 'src/{core,machine,snapshots,navigation,tiled,scenarios,runs,bridge}/**'],
    ignores: ['systems/render/**'],
    rules: {
      'no-restricted-properties': [
        'error',
        ...ENGINE_DEPENDENT.map((property) => ({ object: 'Math', property, message: 'It would break exact replay.' })),
      ],
      'no-restricted-globals': ['error', 'Date', 'performance', 'window', 'document', 'process'],
      'no-restricted-syntax': [
        'error',
        {
          selector:
            ':matches(BinaryExpression[operator="**"]:not([left.value=2]), AssignmentExpression[operator="**="])',
          message: 'Only powers of two are exact in every engine.',
        },
      ],
    },
  },
)

import js from '@eslint/js'
import globals from 'globals'
import typescript from 'typescript-eslint'

const ENGINE_DEPENDENT =
  'sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh exp expm1 log log2 log10 log1p pow cbrt hypot random'.split(
    ' ',
  )

// The import rules are in .dependency-cruiser.cjs.
export default typescript.config(
  { ignores: ['dist', 'dist-page', 'public', 'examples/**/out'] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    languageOptions: {
      globals: { ...globals.node, ...globals.browser },
      parserOptions: { jsxPragma: 'h', jsxFragmentName: 'Fragment' },
    },
    rules: { '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_' }] },
  },
  {
    files: ['components/**/*.ts', 'systems/**/*.ts', 'src/**/*.{ts,tsx}'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },

  {
    // Simulation code: engines disagree on the last bits of these, and clocks and Math.random differ from run to run.
    files: [
      'components/**',
      'systems/**',
      'src/{extend,simulation,api,parts,handle,machine,snapshots,navigation,grid,levels,trees,scenarios,runs,bridge}/**',
    ],
    ignores: ['systems/render/**', 'src/scenarios/art/**', 'src/scenarios/*/view.ts'],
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

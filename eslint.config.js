import js from '@eslint/js'
import next from 'eslint-config-next/core-web-vitals'
import { defineConfig, globalIgnores } from 'eslint/config'
import typescript from 'typescript-eslint'

export default defineConfig(
  globalIgnores(['.next', '.cache', '**/dist', 'data', 'lib/system/generated', 'test-results', 'next-env.d.ts']),
  js.configs.recommended,
  next,
  typescript.configs.recommended,
  {
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
      'no-restricted-properties': [
        'error',
        ...['sql', 'join', 'raw', 'empty'].map((property) => ({
          object: 'Prisma',
          property,
          message: 'In the built app a SQL fragment silently becomes a parameter. Pass a list as = ANY(${list}).',
        })),
      ],
    },
  },
  // Playwright names a fixture's callback `use`, which is no React hook.
  { files: ['e2e/**'], rules: { 'react-hooks/rules-of-hooks': 'off' } },
)

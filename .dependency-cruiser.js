/** Imports point down this list. Folders in one inner list may import each other. */
const layers = [
  ['lib/runner', 'lib/http'],
  ...'alerts retention accounts lessons balance checks events deliveries endpoints partners audit'
    .split(' ')
    .map((concept) => [`lib/${concept}`]),
  ['lib/contract', 'lib/signing', 'lib/egress', 'lib/system'],
]

const anyOf = (folders) => `^(${folders.join('|')})/`
const rule = (name, from, to) => ({ name, severity: 'error', from, to })

const config = {
  forbidden: [
    rule('no-cycles', {}, { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } }),
    rule('lib-is-below-entry-points', { path: '^lib/' }, { path: anyOf(['app', 'bin', 'inngest', 'bench', 'e2e']) }),
    ...layers
      .slice(1)
      .map((folders, index) =>
        rule('imports-point-down', { path: anyOf(folders) }, { path: anyOf(layers.slice(0, index + 1).flat()) }),
      ),
    rule('contract-is-safe-in-a-browser', { path: '^lib/contract/' }, { path: '^lib/(?!contract/)' }),
    rule('contract-is-safe-in-a-browser', { path: '^lib/contract/' }, { dependencyTypes: ['core'] }),
    rule(
      'no-prisma-in-routes-or-pages',
      { path: '^(app|lib/ui)/' },
      { path: '@prisma|^lib/system/(generated|database)' },
    ),
    rule('one-way-out', { path: '^(app|inngest|lib)/', pathNot: '^lib/egress/' }, { path: '^(node:)?(https|tls|dns)' }),
    rule('sdks-stand-alone', { path: '^sdk/' }, { pathNot: '^sdk/', dependencyTypesNot: ['core'] }),
  ],
  options: {
    exclude: '\\.test\\.ts$',
    doNotFollow: { path: 'node_modules|^lib/system/generated' },
    tsConfig: { fileName: 'tsconfig.json' },
    tsPreCompilationDeps: true,
  },
}

export default config

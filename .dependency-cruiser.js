const anyOf = (folders) => `^(${folders.join('|')})/`
const rule = (name, from, to) => ({ name, severity: 'error', from, to })

/** What each subject in `lib` may import besides itself. `service` may import them all. */
const ground = ['partners', 'contract', 'system']
const mayImport = {
  metering: ['webhooks', ...ground],
  people: ['webhooks', ...ground],
  webhooks: ground,
  partners: ['contract', 'system'],
  portal: ['contract', 'system'],
  system: ['contract'],
  contract: [],
}

/** Within a subject, a folder imports only those after it. */
const orderWithin = {
  webhooks: ['checks', 'events', 'event-ids', 'deliveries', 'endpoints', 'egress', 'signing'],
  people: ['accounts', 'alerts', 'mail'],
}

const config = {
  forbidden: [
    rule('no-cycles', {}, { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } }),
    rule('lib-is-below-its-hosts', { path: '^lib/' }, { path: anyOf(['app', 'bin', 'bench', 'e2e']) }),
    rule(
      'inngest-is-an-engine',
      { path: '^lib/', pathNot: '^lib/service/create-service\\.ts$' },
      { path: '^inngest/' },
    ),
    rule('inngest-is-an-engine', { path: '^inngest/' }, { path: '^lib/(?!(webhooks|system)/)' }),
    rule('lib-has-eight-subjects', {}, { path: `^lib/(?!(service|${Object.keys(mayImport).join('|')})/)` }),
    ...Object.entries(mayImport).map(([subject, others]) =>
      rule(
        'subjects-import-down',
        // The slot names the types of all that it holds.
        { path: `^lib/${subject}/`, pathNot: '^lib/system/runtime\\.ts$' },
        { path: `^lib/(?!(${[subject, ...others].join('|')})/)` },
      ),
    ),
    ...Object.entries(orderWithin).flatMap(([subject, folders]) =>
      folders
        .slice(1)
        .map((folder, index) =>
          rule(
            'folders-import-down',
            { path: `^lib/${subject}/${folder}/` },
            { path: `^lib/${subject}/(${folders.slice(0, index + 1).join('|')})/` },
          ),
        ),
    ),
    rule('subjects-import-down', { path: '^lib/system/runtime\\.ts$' }, { dependencyTypesNot: ['type-only'] }),
    rule('contract-is-safe-in-a-browser', { path: '^lib/contract/' }, { dependencyTypes: ['core'] }),
    rule(
      'no-prisma-in-routes-or-pages',
      { path: '^(app|lib/portal)/' },
      { path: '@prisma|^lib/system/(generated|database)' },
    ),
    rule(
      'one-way-out',
      { path: '^(app|inngest|lib)/', pathNot: '^lib/webhooks/egress/' },
      { path: '^(node:)?(https|tls|dns)' },
    ),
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

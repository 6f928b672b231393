/** @type {import('next').NextConfig} */
const config = {
  poweredByHeader: false,
  devIndicators: false,
  turbopack: { root: import.meta.dirname, resolveAlias: { 'next-intl/config': './lib/portal/i18n/request.ts' } },
  // It loads a native module, which cannot be bundled.
  serverExternalPackages: ['fs-native-extensions'],
  headers: () => [
    {
      source: '/:path*',
      headers: [
        { key: 'referrer-policy', value: 'same-origin' },
        { key: 'x-content-type-options', value: 'nosniff' },
      ],
    },
  ],
  // `npm run typecheck` checks types, so that a first `npm start` need not wait for it.
  typescript: { ignoreBuildErrors: true },
}

export default config

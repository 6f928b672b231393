/** @type {import('next').NextConfig} */
const config = {
  poweredByHeader: false,
  devIndicators: false,
  turbopack: { root: import.meta.dirname, resolveAlias: { 'next-intl/config': './lib/portal/i18n/request.ts' } },
  // `npm run typecheck` checks types, so that a first `npm start` need not wait for it.
  typescript: { ignoreBuildErrors: true },
}

export default config

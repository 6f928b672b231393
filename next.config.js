/** @type {import('next').NextConfig} */
const config = {
  poweredByHeader: false,
  devIndicators: false,
  turbopack: { root: import.meta.dirname, resolveAlias: { 'next-intl/config': './lib/portal/i18n/request.ts' } },
  // Next would leave these out of the bundle, and reach them through links, which `npm pack` drops.
  transpilePackages: ['@prisma/client', 'pg', 'shiki'],
  headers: () => [
    {
      source: '/:path*',
      headers: [
        { key: 'referrer-policy', value: 'same-origin' },
        { key: 'x-content-type-options', value: 'nosniff' },
      ],
    },
  ],
  // A first `npm start` waits for the build. Code that is not minified needs no maps for its stack traces.
  experimental: {
    turbopackMinify: process.env.NODE_ENV === 'production' && { server: false, client: true },
    turbopackSourceMaps: process.env.NODE_ENV !== 'production',
    turbopackFileSystemCacheForBuild: !process.env.FIRST_BUILD,
    // Over HTTP/1.1 a browser asks for six files at a time, so on a phone many small scripts wait for one another.
    turbopackChunking: { minChunkSize: 100_000, maxMergeChunkSize: 200_000 },
  },
  // `npm run typecheck` checks types, so that a first `npm start` need not wait for it.
  typescript: { ignoreBuildErrors: true },
}

export default config

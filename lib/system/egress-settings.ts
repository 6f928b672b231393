import { resolve } from 'node:path'
import { z } from 'zod'

const PROXY_FAULT =
  'must be a URL such as http://user:password@proxy:3128, with no path. In the password, percent-encode / ? # and \\'
// Other programs take their proxy from these.
const PROXY_VARIABLES = ['HTTPS_PROXY', 'https_proxy', 'ALL_PROXY', 'all_proxy']

function isProxyUrl(value: string) {
  const url = /^https?:\/\//i.test(value) && URL.parse(value)
  return url && url.port !== '0' && url.pathname === '/' && !url.search && !url.hash
}

const sourceIp = z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()], {
  error: ({ input }) => `must be addresses or ranges such as 203.0.113.7, and "${String(input)}" is not one`,
})

export const egressVariables = {
  EGRESS_PROXY: z.string().refine(isProxyUrl, PROXY_FAULT).optional(),
  EGRESS_IPS: z
    .string()
    .transform((value) => [...new Set(value.split(/[\s,]+/).filter(Boolean))])
    .pipe(z.array(sourceIp))
    .default([]),
  EGRESS_CA_CERTS: z.string().optional(),
}

type Values = z.infer<z.ZodObject<typeof egressVariables>>

export const egressSettings = (values: Values, environment: Record<string, string | undefined>) => ({
  egressProxy: values.EGRESS_PROXY,
  egressIps: values.EGRESS_IPS,
  egressCaFile: values.EGRESS_CA_CERTS && resolve(values.EGRESS_CA_CERTS),
  /** A variable that is set, and that an operator may think webhooks follow. */
  ignoredProxyVariable: values.EGRESS_PROXY ? undefined : PROXY_VARIABLES.find((name) => environment[name]?.trim()),
})

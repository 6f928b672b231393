import { downloads } from './downloads'

const link = (publicUrl: string, file: { name: string }) => `"${publicUrl}/sdk/${file.name}"`

/** In two steps, because npm 12 refuses a URL. `beside` is a flag, or another package. */
export const npmInstall = (publicUrl: string, beside: string) =>
  `curl -fsSO ${link(publicUrl, downloads.node)}\nnpm install ${beside} ./${downloads.node.name}`

export const pipInstall = (publicUrl: string) => `pip install ${link(publicUrl, downloads.python)}`

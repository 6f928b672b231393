/** Addresses as people paste them: in lines or a list, or as a mail program writes `Name <address>`. */
export const splitAddresses = (typed: string) =>
  typed
    .replace(/(?<=^|[\s,;])(?:"[^"]*")?[^,;\n<>@]*<([^<>]*)>/g, ' $1 ')
    .split(/[\s,;]+/)
    .filter(Boolean)

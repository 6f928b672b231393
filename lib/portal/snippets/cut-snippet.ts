const LEFT_OUT = /(\/\/|#) not in the snippet$/
const COMMENT = /^\s*(\/\/|# |\/\*\*|\*)/

/** An example's source without its storage, which needs more files, and its comments, which are in one language. */
export function cutSnippet(source: string): string {
  const lines = source.split(/\r?\n/).filter((line) => !LEFT_OUT.test(line) && !COMMENT.test(line))
  return lines
    .join('\n')
    .replace(/\n{4,}/g, '\n\n\n')
    .trim()
}

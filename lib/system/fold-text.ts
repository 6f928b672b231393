/** Text as a search compares it. Done here, because a database in the C locale ignores case only in Latin letters. */
export const foldText = (text: string) =>
  text.normalize().toLowerCase().replaceAll('ё', 'е').replaceAll('ς', 'σ').replace(/\s+/g, ' ')

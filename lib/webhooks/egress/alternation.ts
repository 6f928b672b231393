/** Two queues that are served alternately, so that a newcomer does not wait for a round of the regulars, nor they for ever. */
export function createAlternation<Item>() {
  const [newcomers, regulars] = [[], []] as [Item[], Item[]]
  let turns = 0
  return {
    size: () => newcomers.length + regulars.length,
    add: (item: Item, isNewcomer: boolean) => void (isNewcomer ? newcomers : regulars).push(item),
    take() {
      const [first, second] = turns++ % 2 ? [regulars, newcomers] : [newcomers, regulars]
      return first.shift() ?? second.shift()!
    },
  }
}

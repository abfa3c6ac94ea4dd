export function timed(action) {
  const start = performance.now()
  action()
  return performance.now() - start
}

export function median(values) {
  const sorted = [...values].sort((first, second) => first - second)
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2
}

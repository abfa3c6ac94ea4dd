/** Packs records of any length into one list, each behind its length. */
export function joinRecords(records: readonly (readonly number[])[]): number[] {
  return records.flatMap((record) => [record.length, ...record])
}

export function splitRecords(list: readonly number[] = []): number[][] {
  const records: number[][] = []
  for (let start = 0; start < list.length; start += 1 + records[records.length - 1].length) {
    records.push(list.slice(start + 1, start + 1 + Math.max(0, list[start])))
  }
  return records
}

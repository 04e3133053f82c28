/** Memoizes `compute` for keys of up to `longest` characters. The cache is cleared at `most` entries. */
export function rememberRecent<Result>(
  compute: (key: string) => Result,
  { most, longest }: { most: number; longest: number },
): (key: string) => Result {
  const results = new Map<string, Result>();
  return (key) => {
    if (key.length > longest) return compute(key);
    const result = results.get(key) ?? compute(key);
    if (results.size >= most) results.clear();
    results.set(key, result);
    return result;
  };
}

/** Does the work once for each object, which must not change. `keyOf` is for inputs that callers build anew. */
export function memoize<Input extends object, Result>(
  work: (input: Input) => Result,
  keyOf: (input: Input) => object = (input) => input,
): (input: Input) => Result {
  const results = new WeakMap<object, Result>();
  return (input) => {
    const key = keyOf(input);
    if (!results.has(key)) results.set(key, work(input));
    return results.get(key) as Result;
  };
}

/**
 * Keeps the result for the latest argument. Only a settled value is kept, because in a Worker one
 * request may not wait on a promise that another began.
 */
export function rememberLast<Argument, Result>(
  compute: (argument: Argument) => Promise<Result>,
): (argument: Argument) => Promise<Result> {
  let last: { argument: Argument; result: Result } | undefined;
  return async (argument) => {
    if (last && last.argument === argument) return last.result;
    const result = await compute(argument);
    last = { argument, result };
    return result;
  };
}

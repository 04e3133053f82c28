/** The fields of a package.json. One that is malformed has none. */
export function packageJsonIn(text: string): Record<string, unknown> {
  try {
    // npm accepts a byte order mark, which `trim` removes.
    return { ...JSON.parse(text.trim()) };
  } catch {
    return {};
  }
}

/** The names of the packages that a package.json depends on, in any way. */
export function dependenciesIn(text: string): string[] {
  const { dependencies, devDependencies, peerDependencies, optionalDependencies } = packageJsonIn(text);
  return [dependencies, devDependencies, peerDependencies, optionalDependencies].flatMap((list) =>
    Object.keys(list ?? {}),
  );
}

/** The entry points that a package.json offers, as JSON text. */
export function entryPointsIn(text: string): string[] {
  const { main, module, bin, exports } = packageJsonIn(text);
  return Object.entries({ main, module, bin, exports }).flatMap((entry) =>
    entry[1] ? JSON.stringify(entry) : [],
  );
}

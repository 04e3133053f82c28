export function findChromium(): string | undefined {
  return undefined;
}

export async function provideChromium(_executable: string, _stateFolder: string): Promise<void> {}

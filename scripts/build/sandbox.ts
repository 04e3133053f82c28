export async function buildSandboxAssets(): Promise<void> {}

export async function buildPageAssets(): Promise<void> {}

import type { Operation } from "./operation.ts";

export const watchOperations: readonly Operation[] = [];

import type { Operation } from "./operation.ts";

export const earningOperations: readonly Operation[] = [];

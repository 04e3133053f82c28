import type { Operation } from "./operation.ts";

export const heartbeatOperations: readonly Operation[] = [];

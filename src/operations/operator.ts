import type { Operation } from "./operation.ts";

export const operatorOperations: readonly Operation[] = [];

import type { Operation } from "./operation.ts";

export const bountyOperations: readonly Operation[] = [];

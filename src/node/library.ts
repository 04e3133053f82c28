// The package's entry point in Node. It differs from the portable one only in using `strictFetch`.
import { check as checkAnywhere } from "../core/index.ts";
import { strictFetch } from "./system/strict-fetch.ts";

export { lint, verify } from "../core/index.ts";

export const check: typeof checkAnywhere = (request, options = {}) =>
  checkAnywhere(request, options.fetch === true ? { ...options, fetch: strictFetch } : options);

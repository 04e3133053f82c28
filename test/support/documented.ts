import Ajv from "ajv/dist/2020.js";
import { expect } from "vitest";
import { openApiDocument } from "../../src/operations/describe/openapi.ts";
import { OPERATIONS } from "../../src/operations/registry.ts";
import { readSettings } from "../../src/platform/settings.ts";

export const defaultSettings = readSettings({ FINGERPRINT_KEY: "unused" });
export const openApi = openApiDocument(OPERATIONS, {
  origin: "https://nodcheck.test",
  settings: defaultSettings,
});

const ajv = new Ajv({ strict: false, validateFormats: false, validateSchema: false }).addSchema(
  openApi,
  "openapi",
);
const pointer = (...steps) =>
  steps.map((step) => encodeURIComponent(String(step).replaceAll("/", "~1"))).join("/");

/** Holds every JSON answer that any test gets to the OpenAPI document: its status, its code and its fields. */
export function expectDocumented(method, path, { status, body }) {
  if (body === undefined) return;
  const operation = OPERATIONS.find(
    (candidate) =>
      candidate.method === method &&
      new RegExp(`^${candidate.path.replace(/\{\w+\}/g, "[^/]+")}$`).test(path),
  );
  if (!operation && (status < 400 || path === "/mcp")) return;
  const place = operation
    ? pointer(
        "paths",
        operation.path,
        method.toLowerCase(),
        "responses",
        status,
        "content",
        "application/json",
        "schema",
      )
    : pointer("components", "schemas", "Error");
  const fits = ajv.getSchema(`openapi#/${place}`);
  const problem = `${method} ${path} gave ${status} ${body.error ?? ""}, which its operation does not document`;
  expect(fits && (fits(body) || ajv.errorsText(fits.errors)), problem).toBe(true);
  // Parsing drops the fields that the schema lacks.
  if (status < 400) expect(operation.output.parse(body), problem).toEqual(body);
}

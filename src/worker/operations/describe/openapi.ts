import { version } from "../../../../package.json";
import { ERROR_CODES, type ErrorCode } from "../../../core/codes/catalogue.ts";
import { changeField, criteriaField } from "../../../core/engine/request.ts";
import { descriptionSchema } from "../../../core/signing/description.ts";
import { sentSourceSchema } from "../../features/checks/provenance.ts";
import { descriptionField, sourceField } from "../../features/checks/request.ts";
import type { Context } from "../../platform/context.ts";
import type { Access } from "../access.ts";
import { hasBody, type Operation, pathFields } from "../operation.ts";
import { type JsonSchema, jsonSchemaOf } from "./json-schema.ts";
import { COMPONENTS, componentSchemas, PLAIN_ROUTES, schemaRef } from "./openapi-components.ts";
import { descriptionOf, errorsOf } from "./terms.ts";

type Site = Pick<Context, "origin" | "settings">;

const AGENT_KEY = [{ agentKey: [] }, { agentBearer: [] }, { ciToken: [] }];
const SECURITY: Record<Access, object[]> = {
  public: [],
  agent: [...AGENT_KEY, {}],
  keyed: AGENT_KEY,
  operator: [{ operatorKey: [] }],
};

/** Full schemas for the fields whose own are abbreviated to keep the MCP tool list short. */
function fullSchemas(): Map<unknown, JsonSchema> {
  return new Map<unknown, JsonSchema>([
    [changeField, schemaRef("Change")],
    [sourceField, jsonSchemaOf(sentSourceSchema)],
    [descriptionField, jsonSchemaOf(descriptionSchema)],
    [criteriaField, { anyOf: [schemaRef("Criteria"), { type: "string" }] }],
  ]);
}

/** OpenAPI 3.1 for every route and error. */
export function openApiDocument(
  operations: readonly Operation[],
  { origin, settings }: Site,
): Record<string, unknown> & { openapi: string } {
  const paths: Record<string, Record<string, object>> = {};
  for (const operation of operations) {
    paths[operation.path] = {
      ...paths[operation.path],
      [operation.method.toLowerCase()]: {
        operationId: operation.name,
        summary: descriptionOf(operation, settings),
        security: SECURITY[operation.access],
        ...requestOf(operation),
        responses: { [operation.status ?? 200]: successOf(operation), ...refusalsWith(errorsOf(operation)) },
      },
    };
  }
  return {
    openapi: "3.1.0",
    info: {
      title: "nodcheck",
      version,
      description:
        "Compares acceptance criteria with evidence, with no model judging, and signs the verdict.",
      license: { name: "MIT", identifier: "MIT" },
    },
    servers: [{ url: origin }],
    paths: { ...paths, ...PLAIN_ROUTES, ...signInRoutes() },
    components: { ...COMPONENTS, schemas: componentSchemas() },
  };
}

/** Pages for a person's browser. */
function signInRoutes(): Record<string, object> {
  const route = (operationId: string, summary: string, status: number): object => ({
    operationId,
    summary,
    security: [],
    responses: {
      [status]: { description: "Done." },
      ...refusalsWith(["not_enabled", "sign_in_failed", "banned"]),
    },
  });
  return {
    "/auth/github/login": { get: route("sign_in", "Start signing in with GitHub.", 302) },
    "/auth/github/callback": { get: route("finish_sign_in", "Where GitHub sends the browser back.", 200) },
  };
}

function requestOf(operation: Operation): object {
  const input = jsonSchemaOf(operation.input, fullSchemas());
  const { properties = {}, required = [] } = input;
  const inPath = pathFields(operation);
  const isInBody = (name: string): boolean => hasBody(operation) && !inPath.includes(name);
  const inAddress = Object.entries(properties).filter(([name]) => !isInBody(name));
  const inBody = Object.entries(properties).filter(([name]) => isInBody(name));
  const parameters = [
    ...inAddress.map(([name, schema]) => ({
      name,
      in: inPath.includes(name) ? "path" : "query",
      required: required.includes(name),
      schema,
    })),
    { $ref: "#/components/parameters/Lang" },
    ...(operation.replay ? [{ $ref: "#/components/parameters/IdempotencyKey" }] : []),
    ...(operation.tool?.openWorld ? [{ $ref: "#/components/parameters/GitHubToken" }] : []),
  ];
  if (inBody.length === 0) return { parameters };
  const schema = { ...input, properties: Object.fromEntries(inBody), required: required.filter(isInBody) };
  return {
    parameters,
    requestBody: { required: schema.required.length > 0, content: { "application/json": { schema } } },
  };
}

function successOf(operation: Operation): object {
  return {
    description: operation.status === 201 ? "Created." : "Done.",
    ...(operation.replay && {
      headers: { "Idempotent-Replayed": { $ref: "#/components/headers/Replayed" } },
    }),
    content: {
      [operation.mediaType ?? "application/json"]: { schema: jsonSchemaOf(operation.output) },
      ...(operation.lines && { "application/x-ndjson": { schema: { type: "string" } } }),
    },
  };
}

function refusalsWith(codes: ErrorCode[]): Record<number, object> {
  const statuses = new Set(codes.map((code) => ERROR_CODES[code].status));
  return Object.fromEntries(
    [...statuses].map((status) => [
      status,
      refusalWith(codes.filter((code) => ERROR_CODES[code].status === status)),
    ]),
  );
}

function refusalWith(codes: ErrorCode[]): object {
  const schema: JsonSchema = { allOf: [schemaRef("Error"), { properties: { error: { enum: codes } } }] };
  return { description: codes.join(", "), content: { "application/json": { schema } } };
}

import * as z from "zod";
import { manifest, manifestSchema } from "./describe/manifest.ts";
import { openApiDocument } from "./describe/openapi.ts";
import { defineOperation, type Operation } from "./operation.ts";

/** `all` is a function because these operations describe the full list, which includes them. */
export function discoveryOperations(all: () => readonly Operation[]): Operation[] {
  const shared = {
    method: "GET",
    access: "public",
    allowsAnyOrigin: true,
    input: z.strictObject({}),
  } as const;
  return [
    defineOperation({
      ...shared,
      name: "get_manifest",
      path: "/v1",
      summary: "Get the manifest: routes, check kinds, prices, limits, ways to earn and links.",
      output: manifestSchema,
      run: async (_, call) => manifest(all(), call),
    }),
    defineOperation({
      ...shared,
      name: "get_openapi",
      path: "/openapi.json",
      summary: "Get the OpenAPI 3.1 document.",
      output: z.looseObject({ openapi: z.string() }),
      run: async (_, call) => openApiDocument(all(), call),
    }),
  ];
}
